"""`shithead bot` against a real server, and a strategy's file in the arena."""

import pytest

from tests.system.bots.accounts import GUIDES_STRATEGY, Bot
from tests.system.process import PATIENCE, wait_for

# The host is seat 0, and the bot has the next move after each of theirs.
LADDER = {"seats": [{"hand": ["3C", "5C", "7C", "9C"]}, {"hand": ["4D", "6D", "8D", "JD"]}]}
FAULTY = """
import time

def choose(view):
    if view["version"] == 1:
        return 1 / 0
    if view["version"] == 3:
        return {"type": "play", "cards": ["AS"], "version": 3}
    time.sleep(3600)
"""


def play_lowest(player, game):
    view = player.wait_for_a_move(game)
    return player.move(game, view["legal_moves"][0])


def check_that_it_cuts_in(host, other):
    position = {"seats": [{"hand": hand.split()} for hand in ("5C 5D 5H 9C", "KD QD", "5S 8D")]}
    game = host.create(position=position, rules={"cut_in": True})
    other.call("POST", "/games/join", {"code": game["invite_code"]})
    host.call("POST", f"/games/{game['id']}/invitations", {"username": "engine"})
    fives = {"type": "play", "cards": ["5C", "5D", "5H"], "version": 0}
    host.move(host.wait_for_a_move(game), fives)
    wait_for(lambda: "5S" in host.view(game)["burned"], "the cut-in")


def test_it_plays_many_games_at_once_and_resumes_after_its_own_restart_and_the_servers(embedded):
    bot, host = Bot(embedded.start()), embedded.player()
    games = [bot.invite(host, position=LADDER) for _ in range(6)]
    process = bot.run()
    games += [bot.invite(host, position=LADDER) for _ in range(6)]

    def each_plays():
        return [play_lowest(host, game) for game in games]

    each_plays()
    for game in games:
        host.wait_for_a_move(game)
    process.kill()
    each_plays()
    process = bot.run()
    for game in games:
        host.wait_for_a_move(game)
    embedded.web.kill()
    embedded.serve()
    each_plays()
    assert [(view["status"], view["version"]) for view in each_plays()] == [("finished", 7)] * 12
    wait_for(lambda: process.output.count("place 2 of 2") == 12, "every result")
    check_that_it_cuts_in(host, bot.owner)
    assert process.stop() == 0
    assert "Traceback" not in process.output


def test_it_reports_a_strategys_faults_plays_on_and_stops_when_its_token_does(embedded):
    bot, host = Bot(embedded.start()), embedded.player()
    process = bot.run("--think-seconds", "2", source=FAULTY)
    lone = {"seats": [LADDER["seats"][0], {"hand": ["4D"], "face_up": ["6D"], "face_down": ["8D"]}]}
    game = bot.invite(host, position=lone)
    assert host.play_to_the_end(game)["loser"] == 0
    for fault in "ZeroDivisionError", "not one of `legal_moves`", "took more than 2 seconds":
        assert fault in process.output
    bot.owner.call("POST", f"/me/bots/{bot.id}/token")
    assert process.child.wait(PATIENCE) == 1
    assert "Error: This token is unknown or revoked" in process.output

    bot.token = host.http.headers["Authorization"].split()[1]
    bot.start().wait_to_say("is a person's token")


@pytest.mark.first_start
def test_the_arena_repeats_a_files_figures_and_names_its_fault(embedded):
    (embedded.folder / "mine.py").write_text(GUIDES_STRATEGY)
    (embedded.folder / "faulty.py").write_text("def choose(view):\n    return view['hand']")
    (embedded.folder / "dice.py").write_text(
        "import random\ndef choose(view):\n    return random.choice(view['legal_moves'][:2])"
    )
    arguments = "arena", "mine.py", "dice.py", "normal", "--rule-set", "random", "--games", 12
    one, two = (embedded.run(*arguments, "--jobs", jobs) for jobs in (1, 2))
    assert (one.returncode, one.stdout) == (0, two.stdout), one.stderr
    assert one.stdout.startswith("random: 12 games of 4 deals")
    failed = embedded.run("arena", "faulty.py", "easy")
    assert failed.returncode == 1
    assert 'File "faulty.py", line 2, in choose' in failed.stderr
    assert "concurrent" not in failed.stderr
    assert not (embedded.data / "db.sqlite3").exists()
