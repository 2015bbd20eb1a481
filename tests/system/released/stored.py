"""Loads what a release wrote, as if that release had stopped a moment ago."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psycopg

from tests.accounts.issuer import IOS

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sqlite.sql"))

SECRET_KEY = "A transfer code is stored as a hash under this key."

TIME = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")


class Stored:
    """Every time in the dump and in the answers moves on alike, so that nothing has expired."""

    def __init__(self, release, kind):
        dump, lines = ((release / f"{kind}.{it}").read_text("utf-8") for it in ("sql", "jsonl"))
        stopped_at = datetime.fromisoformat(json.loads(lines.partition("\n")[0])["stopped_at"])
        age = datetime.now(UTC).replace(microsecond=0) - stopped_at
        self.dump = shifted(dump, age)
        notes, *self.answers = map(json.loads, shifted(lines, age).strip().split("\n"))
        self.tokens, self.passwords = notes["tokens"], notes["passwords"]
        self.keyed_table = notes["keyed_table"]
        self.issuer, self.transfer_code = notes.get("issuer"), notes.get("transfer_code")
        self.games = {name: {"id": id} for name, id in notes["games"].items()}

    def load(self, site, issuer):
        """The identities move to that issuer, since the release's had another port."""
        dump = self.dump.replace(f"'{self.issuer}'", f"'{issuer.url}'")
        if url := site.env.get("DATABASE_URL"):
            with psycopg.connect(url) as connection:
                connection.execute(dump)
        else:
            site.data.mkdir()
            with closing(sqlite3.connect(site.data / "db.sqlite3")) as connection:
                connection.executescript(dump)

    def answer(self, who, path):
        return next(it["answer"] for it in self.answers if (it["who"], it["path"]) == (who, path))


def settings_for(issuer):
    """What the release and today's server must agree on."""
    providers = {issuer.name: {"issuer": issuer.url, "client_ids": [IOS]}}
    return {
        "SHITHEAD_OIDC_PROVIDERS": json.dumps(providers),
        "SHITHEAD_SECRET_KEY": SECRET_KEY,
        "no_proxy": "127.0.0.1",
    }


def shifted(text, age):
    return TIME.sub(lambda it: (datetime.fromisoformat(it[0]) + age).isoformat(it[1]), text)


def differences(released, now, at=""):
    """Where an answer has lost or changed something. It may have gained fields."""
    if isinstance(released, dict) and isinstance(now, dict):
        excused = _moved_on(released, now)
        for name, value in released.items():
            if name not in now:
                yield f"{at}/{name}: gone"
            elif name not in excused:
                yield from differences(value, now[name], f"{at}/{name}")
    elif isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        for index, pair in enumerate(zip(released, now, strict=True)):
            yield from differences(*pair, f"{at}/{index}")
    elif (type(released), released) != (type(now), now):
        yield f"{at}: was {released!r}, is {now!r}"


def _moved_on(released, now):
    """Clocks stop while the service is down, which is a change to a game. Asking is a visit."""
    names = {it for it in ("deadline", "last_seen_at") if _a_little_later(released, now, it)}
    if "deadline" in names and now.get("revision", 0) > released.get("revision", 0):
        names.add("revision")
    return names


def _a_little_later(released, now, name):
    if not (released.get(name) and now.get(name)):
        return False
    delay = datetime.fromisoformat(now[name]) - datetime.fromisoformat(released[name])
    return timedelta(0) < delay < timedelta(hours=1)
