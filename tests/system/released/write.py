"""Has a release fill both kinds of database through its API, and keeps them with its answers.

`python -m tests.system.released.write RELEASE/.venv/bin/shithead NAME` makes the folder NAME
beside this file. Run it once for a release. The files of an earlier one are never written again.
"""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings

from tests.accounts.issuer import Issuer
from tests.games.notify.stand_in import Firebase
from tests.smtp import serve_mailbox
from tests.system.deployments import Deployment
from tests.system.process import wait_for
from tests.system.released import friends
from tests.system.released.stored import settings_for
from tests.system.released.visits import analyse, ask, play, send, table
from tests.system.services import Postgres, Redis

PASSWORDS = {"ada": "correct horse", "zoe": "pässwörd with a space "}
KEYED_TABLE = {"key": "first try", "body": {"players": 3, "public": True, "pace_seconds": 0}}
FIVE_WINS = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


def sign_up(site):
    people = {name: site.player() for name in ("ada", "zoe", "guest", "ada's tablet", "signed out")}
    for username, name in ("ada", "Ada"), ("zoe", "Zoë O'Neil \\ 🂡"):
        account = {"username": username, "password": PASSWORDS[username], "name": name}
        account["email"] = f"{username}@example.com"
        people[username].call("POST", "/auth/register", account)
    send(people["ada"], "PUT", "/me/push", {"token": "a-made-up-push-address"})
    send(people["signed out"], "POST", "/auth/logout")

    nuisance = site.player().call("GET", "/me")["id"]
    send(people["zoe"], "PUT", f"/me/blocks/{nuisance}")
    send(people["zoe"], "POST", "/reports", {"user": nuisance, "reason": "Rude.\nTwice."})
    return people


def finish_games(site, people):
    ada, zoe, guest, tablet = (people[it] for it in ("ada", "zoe", "guest", "ada's tablet"))
    games = {}

    games["rated"] = game = table([ada, zoe], rated=True)
    play([ada, zoe], game, until=12)
    zoe.move(game, {"type": "resign"})
    record = ada.call("GET", f"/games/{game['id']}/export")
    games["imported"] = guest.call("POST", "/replays", record)
    analyse(ada, game)

    games["shared"] = game = table([ada], rule_set="wild", bots=["normal"])
    play([ada], game, until=6)
    ada.call("PUT", f"/games/{game['id']}/autopilot", {"mode": "full"})
    site.wait_until_finished(game)

    games["merged"] = game = table([tablet], bots=["easy"], position=FIVE_WINS)
    play([tablet], game)
    login = tablet.call("POST", "/auth/login", {"username": "ada", "password": PASSWORDS["ada"]})
    tablet.http.headers["Authorization"] = f"Bearer {login['token']}"

    leaver = site.player()
    games["with a deleted account"] = table([zoe, leaver])
    send(leaver, "DELETE", "/me")

    games["cancelled"] = game = guest.create()
    send(guest, "POST", f"/games/{game['id']}/leave")
    return games


def start_games(people):
    ada, zoe, guest = people["ada"], people["zoe"], people["guest"]
    headers = {"Idempotency-Key": KEYED_TABLE["key"]}
    lobby = ada.http.post("/games", json=KEYED_TABLE["body"], headers=headers).json()
    guest.call("POST", "/games/join", {"code": lobby["invite_code"]})
    ada.call("POST", f"/games/{lobby['id']}/invitations", {"username": "zoe"})

    games = {
        "lobby": lobby,
        "classic": table([ada, zoe], rated=True),
        "wild": table([guest], rule_set="wild", bots=["normal"]),
        "royal": table([zoe, guest], rule_set="royal", bots=["easy"]),
        "set-up": table([ada], bots=["normal"], rules={"auto_pick_up": True}),
    }
    play([ada, zoe], games["classic"], until=12)
    play([guest], games["wild"], until=12)
    play([zoe, guest], games["royal"], until=12)

    # One more missed turn ends this game.
    games["abandoned"] = game = table([zoe], bots=["easy"], turn_seconds=5)
    wait_for(lambda: any(it["missed_turns"] == 2 for it in zoe.view(game)["seats"]), "time-outs")
    return games


def leave_a_bot_to_move(player, game):
    """No worker is running, so only the database knows that the bot is due."""
    while (view := player.view(game))["my_turn"]:
        player.move(view, player.choose(view))
    assert view["status"] == "playing"


def questions(people, games):
    """Who asks for what. None is a caller without a token."""
    ada = people["ada"]
    for name, player in people.items():
        yield name, "/me"
        if name in ("ada", "zoe", "guest"):
            for path in "/me/devices", "/me/blocks", "/me/invitations", "/games":
                yield name, path
            yield name, "/games?my_turn=true"
            yield name, f"/users/{player.call('GET', '/me')['id']}"
    yield "ada", "/tables"
    yield None, f"/invites/{games['lobby']['invite_code']}"

    for game in games.values():
        path = f"/games/{game['id']}"
        yield from ((name, path) for name in ("ada", "zoe", "guest"))
        readers = [name for name in people if people[name].http.get(path).is_success]
        for part in "moves?limit=30", "replay?version=1", "export":
            yield from ((name, f"{path}/{part}") for name in readers[:1])

    rated, shared = (f"/games/{games[name]['id']}" for name in ("rated", "shared"))
    yield "ada", f"{rated}/analysis"
    yield "zoe", f"{rated}/frames?after=10&reveal=true"
    key = ada.call("POST", f"{shared}/share")["key"]
    yield None, f"{shared}?key={key}"
    yield None, f"{shared}/frames?limit=2&key={key}"


def fill(site):
    with serve_mailbox() as mailbox, closing(Issuer("acme")) as issuer:
        site.env |= settings_for(issuer) | {
            "SHITHEAD_EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}"
        }
        people = sign_up(site.start()) | friends.sign_up(site, mailbox, issuer)
        friends_games = friends.play_games(people)
        games = finish_games(site, people) | start_games(people)
        for process in site.processes:
            process.stop()

    with Firebase(site.folder) as firebase:  # Only its key is needed, as no worker sends a push.
        site.env["SHITHEAD_FIREBASE_CREDENTIALS"] = str(firebase.key_file)
    site.serve("--no-worker")
    leave_a_bot_to_move(people["guest"], games["wild"])
    transfer_code = friends.leave_work_undone(people, friends_games)
    tokens = {name: it.http.headers["Authorization"].split()[1] for name, it in people.items()}
    answers = [
        {"who": who, "path": path, "answer": ask(site, tokens.get(who), path)}
        for who, path in [*questions(people, games), *friends.questions(people, friends_games)]
    ]
    site.web.stop()
    return {
        "stopped_at": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        "tokens": tokens,
        "passwords": PASSWORDS | friends.PASSWORDS,
        "issuer": issuer.url,
        "transfer_code": transfer_code,
        "keyed_table": KEYED_TABLE,
        "games": {name: game["id"] for name, game in (games | friends_games).items()},
        "answers": answers,
    }


def dump_sqlite(site):
    with closing(sqlite3.connect(site.data / "db.sqlite3")) as connection:
        return list(connection.iterdump())


def dump_postgres(site, postgres):
    """Plain statements, so that loading them needs no psql."""
    flags = ["--inserts", "--no-owner", "--no-privileges", site.env["DATABASE_URL"]]
    command = [postgres.programs / "pg_dump", *flags]
    dump = subprocess.check_output(command, env=os.environ | {"PGTZ": "UTC"}, encoding="utf-8")
    return [line for line in dump.split("\n") if line and not line.startswith(("--", "\\"))]


def keep(stem, notes, statements):
    """The notes come first, and then one answer a line."""
    answers = notes.pop("answers")
    lines = [json.dumps(it, ensure_ascii=False, separators=(",", ":")) for it in (notes, *answers)]
    stem.with_suffix(".jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    stem.with_suffix(".sql").write_text("\n".join(statements) + "\n", "utf-8")


def main(program, name):
    settings.configure()  # The issuer reads Django's clock.
    target = Path(__file__).with_name(name)
    target.mkdir()
    # Both use one data folder, so that the analysis waits for the compiler only once.
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres, Redis() as redis:
        with Deployment(folder, program) as site:
            keep(target / "sqlite", fill(site), dump_sqlite(site))
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with Deployment(folder, program, **urls) as site:
            keep(target / "postgres", fill(site), dump_postgres(site, postgres))


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2])
