"""A bot account on a real server, and `shithead bot` to play for it."""

import re

from tests.system.deployments import CHECKOUT
from tests.system.process import Process

GUIDE = (CHECKOUT / "docs/playing/your-own-bot.md").read_text(encoding="utf-8")
GUIDES_STRATEGY = re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1]


class Bot:
    def __init__(self, service):
        self.service, self.owner = service, service.player()
        self.owner.call(
            "POST", "/auth/register", {"username": "ada", "password": "a long password"}
        )
        made = self.owner.call("POST", "/me/bots", {"username": "engine"})
        self.id, self.token = made["user"]["id"], made["token"]

    def start(self, *flags, source=GUIDES_STRATEGY):
        service = self.service
        (service.folder / "mine.py").write_text(source)
        command = [service.program, "bot", "mine.py", service.url, *flags]
        env = service.env | {"SHITHEAD_BOT_TOKEN": self.token}
        return service.enter_context(Process(command, env=env, cwd=service.folder))

    def run(self, *flags, **options):
        process = self.start(*flags, **options)
        process.wait_to_say("Playing as")
        return process

    def invite(self, host, **table):
        game = host.create(**table)
        host.call("POST", f"/games/{game['id']}/invitations", {"username": "engine"})
        return game
