import json

import pytest
from click.testing import CliRunner

from games.commands.replay import replay
from tests.games.replays.records import fixture, random_record

RECORD = {
    "format": 1,
    "rule_set": "classic",
    "seats": [{"name": "Ada"}, {"name": "Bob"}],
    "position": {
        "seats": [{"hand": ["5H", "TC", "KD"], "face_down": ["2C"]}, {"hand": ["4S", "4D", "3S"]}],
        "draw": ["AS"],
    },
    "moves": [
        {"seat": 0, "move": {"type": "play", "cards": ["5H"]}},
        {"seat": 1, "move": {"type": "pick_up"}, "source": "timeout"},
        {"seat": 0, "move": {"type": "play", "cards": ["TC"]}},
        {"seat": 1, "move": {"type": "resign"}},
    ],
}


def tell(record, *options, **runner):
    file = json.dumps(record).encode()
    return CliRunner(**runner).invoke(replay, ["-", *options], input=file, catch_exceptions=False)


def test_it_tells_a_game_as_a_person_would():
    assert tell(RECORD).stdout.splitlines() == [
        "A classic game between Ada and Bob.",
        "Powers: 2 reset, 10 burn.",
        "",
        "Ada holds 5♥ K♦ 10♣, with nothing face up and 2♣ face down.",
        "Bob holds 3♠ 4♦ 4♠, with nothing face up and nothing face down.",
        "",
        "   1. Ada plays 5♥ and draws A♠.",
        "   2. Bob picks up 5♥. (out of time)",
        "   3. Ada plays 10♣. The pile burns.",
        "   4. Bob resigns. Bob loses.",
        "",
        "1. Ada",
        "2. Bob",
    ]


def test_a_seat_is_told_only_what_it_saw():
    told = tell(RECORD, "--seat", "1").stdout
    assert "Ada plays 5♥ and draws a card." in told
    assert "Bob holds 3♠ 4♦ 4♠" in told
    assert not [card for card in ("A♠", "K♦", "2♣") if card in told]


def test_suits_have_colours():
    assert "\x1b[31m5♥" in tell(RECORD, "--color").stdout


def test_output_without_suit_symbols_gets_letters():
    assert "Ada plays 5H" in tell(RECORD, charset="cp1252").stdout


@pytest.mark.parametrize("seed", range(6))
def test_every_move_of_any_game_has_its_line(seed):
    record = random_record(seed)
    lines = tell(record, "--seat", "0").stdout.split("\n\n")[2].splitlines()
    assert [int(line[:4]) for line in lines] == list(range(1, len(record["moves"]) + 1))


def test_a_wrong_record_or_seat_is_refused_in_words():
    record = fixture()
    del record["moves"][2]
    for result, reason in [
        (tell(record), "Move 3 is refused"),
        (tell({**RECORD, "\x1b[2J": 1}), "?[2J: Unknown field"),
        (tell(RECORD, "--seat", "2"), "The seats are 0 (Ada), 1 (Bob)."),
    ]:
        assert (result.exit_code > 0, result.stdout) == (True, "")
        assert reason in result.stderr
