"""The two ways to run the service, as real processes outside the checkout."""

import sqlite3
import subprocess
import sys
import uuid
from contextlib import ExitStack, closing
from pathlib import Path

import psycopg

from tests.system.player import Player
from tests.system.process import PATIENCE, Process, clean_environment, wait_for

CHECKOUT = Path(__file__).parents[2]
SHITHEAD = Path(sys.executable).with_name("shithead")

# The library has no setting for Firebase's address.
PUSH_SETTINGS = """
from firebase_admin import messaging
from config.settings import *
messaging._MessagingService.FCM_URL = {url!r}
"""


class Deployment(ExitStack):
    """A data folder and settings, and the processes started on them. Leaving it stops them all."""

    def __init__(self, folder, program=SHITHEAD, **settings):
        super().__init__()
        self.folder = Path(folder)
        self.data = self.folder / "data"
        self.program = program
        defaults = {"SHITHEAD_DATA_DIR": self.data, "SHITHEAD_RATE_LIMITS": "off"}
        defaults["SHITHEAD_COMPILE_AHEAD"] = "off"  # Or every test would spend a core on it.
        self.env = clean_environment(**defaults | settings)
        self.web = self.worker = self.beat = self.url = None

    def spawn(self, *arguments):
        process = Process([self.program, *arguments], env=self.env, cwd=self.folder)
        self.enter_context(process)
        if arguments[0] in ("worker", "beat"):
            self.callback(process.kill)  # A polite stop would add five idle seconds to each test.
        return process

    def run(self, *arguments):
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.env,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def serve(self, *flags):
        """Start a web process. A later one takes the same port, so that players find it."""
        port = self.url.rpartition(":")[2] if self.url else 0
        self.web = self.spawn("serve", "--port", port, *flags)
        self.url = url_of(self.web)
        return self

    def start(self):
        """One process when embedded; web, worker and beat when there is a Redis."""
        if "REDIS_URL" not in self.env:
            return self.serve()
        self.worker, self.beat = self.spawn("worker"), self.spawn("beat")
        self.serve("--no-worker")
        self.worker.wait_to_say("Working on")
        self.beat.wait_to_say("Beat is running")
        return self

    def push_through(self, firebase):
        settings = PUSH_SETTINGS.format(url=firebase.send_url)
        (self.folder / "stand_in_settings.py").write_text(settings)
        self.env |= {
            "SHITHEAD_FIREBASE_CREDENTIALS": str(firebase.key_file),
            "DJANGO_SETTINGS_MODULE": "stand_in_settings",
            "PYTHONPATH": str(self.folder),
            "no_proxy": "127.0.0.1",
        }
        return self

    @property
    def processes(self):
        return [process for process in (self.web, self.worker, self.beat) if process]

    def player(self, **options):
        return self.enter_context(closing(Player(self.url, **options)))

    def query(self, sql):
        """Look in the database, which unlike a request cannot nudge the server."""
        with self._database() as connection:
            return connection.execute(sql).fetchall()

    def execute(self, sql):
        with self._database() as connection:
            connection.execute(sql)

    def _database(self):
        if url := self.env.get("DATABASE_URL"):
            return psycopg.connect(url, autocommit=True)
        return closing(sqlite3.connect(self.data / "db.sqlite3", isolation_level=None))

    def stored(self, game, column):
        return self.query(
            f"SELECT {column} FROM games_game WHERE id = '{uuid.UUID(game['id']).hex}'"
        )[0][0]

    def wait_until_finished(self, game):
        wait_for(lambda: self.stored(game, "status") == "finished", "the game's end", every=0.2)


def url_of(web):
    return web.wait_to_say(r"Listening on (http://\S+)\n")[1]
