"""Errors reach a stand-in for Sentry, with nothing that is secret or personal."""

import gzip
import json

from tests.games.notify.services import StandIn
from tests.system.process import wait_for

# The view for a message now fails, with all that it was sent in the error's text.
FAULTY = """
from config.settings import *
MIDDLEWARE = [*MIDDLEWARE, "faulty.crash"]

def crash(get_response):
    def answer(request):
        if request.path.endswith("/messages"):
            raise ValueError(request.get_full_path(), request.body, dict(request.headers))
        return get_response(request)
    return answer
"""


class Sentry(StandIn):
    def __init__(self):
        super().__init__()
        self.envelopes = []

    def answer(self, path, headers, body):
        assert path == "/api/7/envelope/"
        self.envelopes.append(gzip.decompress(body).decode())
        return 200, {}


def test_a_crash_is_sent_without_what_it_quotes(embedded):
    (embedded.folder / "faulty.py").write_text(FAULTY)
    with Sentry() as sentry:
        embedded.env |= {
            "SHITHEAD_SENTRY_DSN": f"http://key@{sentry.host}/7",
            "DJANGO_SETTINGS_MODULE": "faulty",
            "PYTHONPATH": str(embedded.folder),
            "no_proxy": "127.0.0.1",
        }
        player = embedded.serve("--no-worker").player()
        said = {"text": "Mail ada@example.com about the QH"}
        answer = player.http.post("/games/1/messages?key=sharing", json=said)
        assert answer.status_code == 500
        [envelope] = wait_for(lambda: [it for it in sentry.envelopes if "ValueError" in it], "it")
    event = json.loads(envelope.splitlines()[2])
    assert event["exception"]["values"][0]["stacktrace"]["frames"][-1]["function"] == "answer"
    assert event["tags"] == {"request_id": answer.headers["X-Request-Id"]}
    token = player.http.headers["Authorization"].split()[1]
    for secret in token, "ada@", "QH", "sharing", "127.0.0.1", "Mail":
        assert secret not in "".join(sentry.envelopes)


def test_a_mistyped_dsn_stops_the_start_in_one_line(embedded):
    embedded.env["SHITHEAD_SENTRY_DSN"] = "sentry.example.com/7"
    result = embedded.run("serve", "--port", "0")
    assert result.returncode == 1
    assert "SHITHEAD_SENTRY_DSN must look like https://KEY@HOST/" in result.stderr
