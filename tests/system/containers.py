"""What Compose would run, as plain processes. Each named volume is a folder."""

import shutil
import signal
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from tests.system.deployments import Deployment, url_of
from tests.system.process import Process, free_port, program, wait_for
from tests.system.services import postgres_programs, unprivileged_in


class Containers(ExitStack):
    """`project` is what `docker compose config` prints."""

    def __init__(self, project):
        super().__init__()
        self.services = project["services"]
        self.root = Path(tempfile.mkdtemp(prefix="volumes-"))  # A socket's path must be short.
        self.callback(shutil.rmtree, self.root)
        self.root.chmod(0o711)
        for name in project["volumes"]:
            (self.root / name).mkdir()
        self.programs = postgres_programs()
        self.port = str(free_port())  # In place of 5432, as these processes share one network.

    def outside(self, service, text):
        """The text with the service's mount points replaced by their folders."""
        for mount in self.services[service].get("volumes", ()):
            text = text.replace(mount["target"], str(self.root / mount["source"]))
        return text

    def command(self, service):
        return [self.outside(service, word) for word in self.services[service]["command"]]

    def execute(self, service, name, *arguments):
        """As `docker compose exec`. The image's clients look for the socket in /run/postgresql."""
        env = {"PGHOST": self.outside(service, "/run/postgresql"), "PGPORT": self.port}
        found = shutil.which(name, path=self.programs) or program(name)
        words = [self.outside(service, word) for word in arguments]
        return subprocess.run([found, *words], env=env, capture_output=True)

    def create_database(self):
        """As the image's entrypoint does at the first start, with `trust`."""
        options = unprivileged_in(self.root / "postgres")
        init = [self.programs / "initdb", "--no-sync", "--username=shithead", "-E", "UTF8", "."]
        subprocess.run(init, check=True, capture_output=True, **options)
        alone = [self.programs / "postgres", "--single", "-D", ".", "postgres"]
        create = b"CREATE DATABASE shithead"
        subprocess.run(alone, input=create, check=True, capture_output=True, **options)
        for name, line in {
            "pg_hba.conf": "host all all all trust",
            "postgresql.conf": "listen_addresses = '*'",
        }.items():
            with (self.root / "postgres" / name).open("a") as file:
                print(line, file=file)

    def start_postgres(self, *flags):
        sockets = self.outside("postgres", "/run/postgresql")
        unprivileged_in(sockets)  # The entrypoint gives it to the server's user.
        command = [self.programs / "postgres", "-D", ".", "-k", sockets, "-p", self.port, *flags]
        server = Process(command, **unprivileged_in(self.root / "postgres"))
        server.stop_signal = signal.SIGINT
        return self._started("postgres", server)

    def start_stores(self):
        name, *flags = self.command("postgres")
        assert name == "postgres"
        self.postgres = self.start_postgres(*flags)
        # The entrypoint gives the working folder to the server's user, and narrows the umask.
        options = unprivileged_in(self.outside("redis", self.services["redis"]["working_dir"]))
        self.redis = self._started("redis", Process(self.command("redis"), umask=0o077, **options))

    def _started(self, service, process):
        self.enter_context(process)
        self._show_later(process)
        _, *check = self.services[service]["healthcheck"]["test"]
        wait_for(lambda: self.execute(service, *check).returncode == 0, f"a healthy {service}")
        return process

    def _show_later(self, process):
        self.callback(lambda: print(f"--- {' '.join(process.command)}\n{process.output}"))

    def start_app(self, folder):
        site = self.enter_context(Deployment(folder, PGPORT=self.port))
        for service in "web", "worker", "beat":
            given = self.services[service]["environment"]
            site.env = site.env | {name: self.outside(service, given[name]) for name in given}
            name, *arguments = self.services[service]["command"]
            assert name == "shithead"
            # Only the address differs, so that the test opens no port to the network.
            local = {"0.0.0.0": "127.0.0.1", "8000": "0"}
            setattr(site, service, site.spawn(*(local.get(word, word) for word in arguments)))
            self._show_later(getattr(site, service))
        site.url = url_of(site.web)
        return site
