"""An installed copy has all that it needs, without the checkout."""

import re
import shutil
import subprocess
import sys

import pytest

from tests.system.deployments import CHECKOUT
from tests.system.process import clean_environment, program
from tests.system.web.files import assert_serves_the_table


def run(*command, cwd, **settings):
    env = clean_environment(**settings)
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=600)
    assert result.returncode == 0, result.stderr
    return result.stderr


def install(package, venv):
    """Resolve afresh, as `pip install` does for a user: the lock plays no part."""
    run(program("uv"), "venv", "--python", sys.executable, venv, cwd=venv.parent)
    run(program("uv"), "pip", "install", "--python", venv, package, cwd=venv.parent)


def copy_of_the_checkout(folder):
    """The files as they are now, so that uncommitted work is tested too."""
    skipped = shutil.ignore_patterns(
        ".git", ".venv", ".hypothesis", "node_modules", "__pycache__", ".*_cache"
    )
    return shutil.copytree(CHECKOUT, folder / "source", ignore=skipped)


def as_the_image_does(venv):
    source = copy_of_the_checkout(venv.parent)
    *_, last = re.findall(r"^RUN uv (sync .*)", (CHECKOUT / "Dockerfile").read_text(), re.MULTILINE)
    settings = {"UV_PROJECT_ENVIRONMENT": venv, "UV_PYTHON": sys.executable}
    run(program("uv"), *last.split(), cwd=source, **settings)
    shutil.rmtree(source)


def from_the_wheel(venv):
    run(program("uv"), "build", "--wheel", "--out-dir", venv.parent, cwd=CHECKOUT)
    [wheel] = venv.parent.glob("*.whl")
    install(wheel, venv)


def from_git(venv):
    git, source = program("git"), copy_of_the_checkout(venv.parent)
    run(git, "init", cwd=source)
    run(git, "add", ".", cwd=source)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run(git, *identity, "commit", "--no-gpg-sign", "-m", "Test", cwd=source)
    install(f"git+{source.as_uri()}", venv)


@pytest.mark.parametrize(
    ("installer", "deployment"),
    [(as_the_image_does, "production"), (from_the_wheel, "production"), (from_git, "embedded")],
    indirect=["deployment"],
)
@pytest.mark.first_start
def test_an_installed_copy_plays_a_nine_seat_royal_game(installer, deployment, tmp_path):
    venv = tmp_path / "venv"
    installer(venv)
    assert not list(venv.glob("lib/*/site-packages/pytest"))
    assert not list(venv.glob("lib/*/site-packages/games/**/*.ts"))

    deployment.program = venv / "bin" / "shithead"
    player = deployment.start().player()
    end = player.play_to_the_end(player.create(rule_set="royal", bots=["normal"] * 8))
    assert sorted(seat["place"] for seat in end["seats"]) == list(range(1, 10))
    assert player.http.get("/docs").status_code == 200
    assert_serves_the_table(deployment.url)
    for process in deployment.processes:
        assert process.child.poll() is None
        assert "Traceback" not in process.output


@pytest.mark.parametrize(
    ("platform", "has_numba"),
    [
        ("x86_64-apple-darwin", False),
        ("aarch64-apple-darwin", True),
        ("x86_64-manylinux_2_28", True),
        ("aarch64-manylinux_2_28", True),
        ("x86_64-pc-windows-msvc", True),
    ],
)
def test_the_lock_installs_without_a_compiler(platform, has_numba, tmp_path):
    """With the test tools, which the README's `uv run` installs too."""
    sync = [program("uv"), "sync", "--frozen", "--no-install-project", "--no-build"]
    sync += ["--no-install-package", "http-ece"]  # It has no wheel, but it is all Python.
    plan = run(
        *sync,
        *("--dry-run", "--python", sys.executable, "--python-platform", platform),
        cwd=CHECKOUT,
        UV_PROJECT_ENVIRONMENT=tmp_path / "venv",
    )
    assert "+ django==" in plan
    assert ("+ numba==" in plan) == has_numba
