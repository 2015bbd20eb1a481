"""The pages in docs/running keep up with the code."""

import re
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
LIMITS = (CHECKOUT / "docs/running/limits.md").read_text()
SETTINGS = (CHECKOUT / "docs/running/settings.md").read_text()


def test_the_manual_gives_every_limit_as_meta_does(anonymous):
    stated = {}
    for names, values in re.findall(r"^\| (`.+?`) \| (.+?) \|", LIMITS, re.MULTILINE):
        stated |= zip(re.findall(r"\w+", names), map(int, values.split(",")), strict=True)
    assert stated == anonymous.get("/meta").json()["limits"]


def test_the_manual_lists_every_setting():
    files = "config/settings.py", "config/lib/data_folder.py"
    source = [(CHECKOUT / file).read_text() for file in files]
    read = re.findall(r'"(SHITHEAD_\w+)"', "".join(source))
    assert set(re.findall(r"^\| `(SHITHEAD_\w+)`", SETTINGS, re.MULTILINE)) == set(read)
