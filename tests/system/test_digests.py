import re

import httpx

from tests.smtp import serve_mailbox
from tests.system.process import wait_for

SITE = "https://cards.example.com"
# Beat would send the task within a minute.
TEN_MINUTES_LATER = """
from datetime import timedelta
from django.db.models import F
from config.lib.queues import enqueue
from games.models import Game
Game.objects.update(active_at=F("active_at") - timedelta(minutes=10))
enqueue("games.send_digests", queue="mail")
"""


def test_from_turning_the_mail_on_to_stopping_it_with_one_click(production):
    with serve_mailbox() as mailbox:
        production.env |= {
            "SHITHEAD_EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}",
            "SHITHEAD_PUBLIC_URL": SITE,
            "SHITHEAD_PROXIES": "0",
        }
        player = production.start().player()
        player.call("PUT", "/me/email", {"email": "ada@example.com"})
        player.call("PATCH", "/me/preferences", {"turn_mail": True})
        wait_for(lambda: len(mailbox.mails) == 2, "a key for each of the two calls")
        key = re.search(r"Key: (\S+)", mailbox.mails[1].get_content())[1]
        player.call("POST", "/auth/email/confirm", {"key": key})
        game = player.create(bots=["easy"], name="Fredagsøl")
        assert production.run("manage", "shell", "-c", TEN_MINUTES_LATER).returncode == 0
        [mail] = wait_for(lambda: mailbox.mails[2:], "the digest")

    assert mail.get_content().startswith("Fredagsøl, with ")
    assert f"{SITE}/game/{game['id']}" in mail.get_content()
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    # Mail services do not decode this header, so it must be plain as it was sent.
    path = re.fullmatch(rf"\s*<{SITE}(\S+)>", dict(mail.raw_items())["List-Unsubscribe"])[1]
    form = {"List-Unsubscribe": (None, "One-Click")}
    assert httpx.post(production.url + path, files=form, trust_env=False).status_code == 200
    assert player.call("GET", "/me/preferences")["turn_mail"] is False
    assert path[-20:] not in production.web.output
