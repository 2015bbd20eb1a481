"""A throw-away PostgreSQL, PgBouncer and Redis on free ports.

`python -m tests.system.services COMMAND...` runs a command with their URLs set.
"""

import os
import pwd
import shutil
import signal
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import psycopg
import redis

from tests.system.process import Process, free_port, missing, program

# PostgreSQL's flags for tests. They crash processes and never the machine, so they lose nothing.
UNSYNCED = "-c", "fsync=off", "-c", "full_page_writes=off"


class Redis(Process):
    def __init__(self, *flags):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__([*command, *flags])

    def start(self):
        super().start().wait_to_say("Ready to accept connections")
        return self

    def flush(self):
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class Postgres(Process):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave.
    stop_seconds = 300  # It may have much to sync, and if killed then it cannot start again.

    def __init__(self, *flags):
        self.programs = programs = postgres_programs()
        self.port = free_port()
        self.folder = tempfile.mkdtemp(prefix="postgres-")
        options = unprivileged_in(self.folder)
        init = [programs / "initdb", "--no-sync", "-A", "trust", "-U", "test", "-E", "UTF8", "."]
        subprocess.run(init, check=True, stdout=subprocess.DEVNULL, **options)
        command = [programs / "postgres", "-D", ".", "-h", "127.0.0.1", "-p", self.port, "-k", ""]
        super().__init__([*command, *flags], **options)

    def start(self):
        super().start().wait_to_say("ready to accept connections")
        return self

    def kill(self):
        """A crash. SIGKILL would leave its children running."""
        self.stop(signal.SIGQUIT)

    def new_database(self, template="template1"):
        server, name = f"postgres://test@127.0.0.1:{self.port}", f"db_{uuid.uuid4().hex}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{server}/{name}"

    def __exit__(self, *failure):
        super().__exit__(*failure)
        shutil.rmtree(self.folder)


class PgBouncer(Process):
    """In front of every database of `postgres`, with default settings but for those given."""

    def __init__(self, postgres, mode, **settings):
        # Debian puts it where only root's PATH looks.
        pgbouncer = shutil.which("pgbouncer", path="/usr/sbin") or program("pgbouncer")
        self.postgres, self.port = postgres, free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="pgbouncer-"))
        settings |= {"listen_addr": "127.0.0.1", "listen_port": self.port, "unix_socket_dir": ""}
        settings |= {"pool_mode": mode, "auth_type": "trust", "auth_file": "users"}
        (self.folder / "users").write_text('"test" ""\n')
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\n"
            + "".join(f"{name} = {value}\n" for name, value in settings.items())
        )
        super().__init__([pgbouncer, "pgbouncer.ini"], **unprivileged_in(self.folder))

    def start(self):
        super().start().wait_to_say("process up")
        return self

    def in_front_of(self, url):
        return url.replace(f":{self.postgres.port}/", f":{self.port}/")

    def __exit__(self, *failure):
        self.kill()  # A newer PgBouncer answers SIGTERM by waiting for its clients.
        super().__exit__(*failure)
        shutil.rmtree(self.folder)


def certificate_in(folder):
    """Makes a certificate for 127.0.0.1, and gives its file and its key's."""
    certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1"
    command = [program("openssl"), *certify.split()]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return folder / "cert.pem", folder / "key.pem"


def unprivileged_in(folder):
    """Options for a process that refuses to run as root."""
    options = {"cwd": folder, "env": os.environ | {"LC_ALL": "C"}}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        os.chown(folder, nobody.pw_uid, nobody.pw_gid)
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return options


def postgres_programs():
    # Debian keeps the server's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
    initdb = shutil.which("initdb") or next(iter(debian), None) or missing("PostgreSQL")
    return Path(initdb).resolve().parent


if __name__ == "__main__":
    with Postgres(*UNSYNCED) as postgres, Redis() as broker:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": broker.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | urls)
    sys.exit(status)
