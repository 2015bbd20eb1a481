import shutil
import subprocess

import pytest

from tests.games.replays.records import FIXTURES
from tests.games.tables import Table, ok
from tests.system.deployments import CHECKOUT, Deployment


def test_replay_needs_no_database_and_writes_nothing(tmp_path):
    file = tmp_path / "game.json"
    file.write_text((FIXTURES / "wild.json").read_text("utf-8"), "utf-16", newline="\r\n")
    result = Deployment(tmp_path, DATABASE_URL="not even a URL").run("replay", file)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("1. Bot 1\n2. Ada\n3. Zoë\n")
    assert list(tmp_path.iterdir()) == [file]


def test_a_missing_database_is_not_taken_for_a_sound_one(tmp_path):
    result = Deployment(tmp_path).run("verify")
    assert result.returncode == 1
    assert "There is no database at" in result.stderr


@pytest.mark.skipif(not shutil.which("sh"), reason="needs a POSIX shell")
def test_the_documented_line_gives_the_hash_shown_at_the_deal(person, tmp_path):
    ada, bob = person("Ada"), person("Bob")
    table = Table(ada, bob)
    promised = table.view()["deck_hash"]
    ok(table.move(bob, "resign"))
    (tmp_path / "game.json").write_bytes(ada.get(f"{table.path}/export").content)
    page = (CHECKOUT / "docs/clients/replays.md").read_text(encoding="utf-8")
    [line] = [line for line in page.splitlines() if "hashlib.sha256" in line]
    assert subprocess.check_output(["sh", "-c", line], cwd=tmp_path, text=True).strip() == promised
