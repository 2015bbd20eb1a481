import re

import click
import pytest

from games.commands.bench import loopback


def test_bench_counts_the_moves_that_the_server_stored(embedded):
    result = embedded.start().run("bench", embedded.url, "--games", 2, "--seconds", 1)
    assert result.returncode == 0, result.stdout + result.stderr
    moves = int(re.search(r"^moves +(\d+)", result.stdout, re.MULTILINE)[1])
    assert embedded.query("SELECT count(*) FROM games_move") == [(moves,)]
    assert moves > 0
    assert re.search(r"delivered +p50 .*\nerrors +0", result.stdout)

    embedded.web.stop()
    result = embedded.run("bench", embedded.url)
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1)


@pytest.mark.parametrize("url", ["http://localhost:81/", "http://127.0.0.1:81", "http://[::1]:81"])
def test_a_loopback_url_is_read(url):
    assert loopback(url).port == 81


@pytest.mark.parametrize(
    "url",
    [
        "http://192.0.2.1",
        "http://127.0.0.1.example",
        "http://127.0.0.1@cards.example",
        "https://127.0.0.1",
        "http://127.0.0.1:port",
        "127.0.0.1:8000",
    ],
)
def test_any_other_url_is_refused_on_reading(url):
    with pytest.raises(click.BadParameter):
        loopback(url)
