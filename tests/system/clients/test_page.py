import re

from tests.system.clients.page import LOOP, run
from tests.system.process import program


def test_the_examples_print_what_the_page_says(server, tmp_path):
    for needed in "bash", "curl", "jq":
        program(needed)
    script = LOOP.replace("http://127.0.0.1:8000", server.url)
    printed = run("bash", "-euo", "pipefail", "-c", script, cwd=tmp_path)
    promised = re.findall(r"^# => (.*)$", LOOP, re.MULTILINE)
    assert promised
    assert printed.splitlines() == promised
