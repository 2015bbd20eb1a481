"""The commands in docs/clients, and a way to run them."""

import re
import subprocess

from tests.system.deployments import CHECKOUT
from tests.system.process import PATIENCE, clean_environment

# These programs end before Java's optimizing compiler would repay its work.
_SHORT_RUN = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"


def _scripts(page):
    text = (CHECKOUT / "docs/clients" / page).read_text(encoding="utf-8")
    return "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))


LOOP = _scripts("README.md") + _scripts("app.md")


def command(start):
    """The one command for generating a client that starts with these words."""
    lines = _scripts("generating.md").replace("\\\n", "").splitlines()
    [line] = [line for line in lines if line.startswith(start)]
    return line


def run(*words, cwd):
    done = subprocess.run(
        list(map(str, words)),
        cwd=cwd,
        env=clean_environment(no_proxy="127.0.0.1", JAVA_TOOL_OPTIONS=_SHORT_RUN),
        capture_output=True,
        encoding="utf-8",
        timeout=3 * PATIENCE,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
