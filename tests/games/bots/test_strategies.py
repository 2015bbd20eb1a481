"""Someone's own strategy, as the arena runs it."""

import sys
from itertools import count

import pytest

from games.commands import strategy
from games.commands.offline_table import OfflineTable
from games.commands.strategy import StrategyFailed, ask
from games.engine.view import see
from games.queries import log
from tests.accounts.test_bots import bot, owner  # noqa: F401 (They are fixtures.)
from tests.games.tables import Table, ok

VIEW = {"my_turn": True, "legal_moves": [{"type": "pick_up", "version": 3}]}


@pytest.fixture
def written(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.path", [*sys.path])
    numbers = count()

    def write(source):
        path = tmp_path / f"mine{next(numbers)}.py"
        path.write_text(source)
        return str(path)

    return write


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("def choose(view:", "(?s)does not load.*SyntaxError"),
        ("pick = 1", "has no function `choose"),
        ("def choose(view):\n    return view['hand']", "(?s)line 2, in choose.*KeyError: 'hand'"),
        ("def choose(view):\n    raise SystemExit", "raised an exception"),
        ("def choose(view):\n    pass", "returned None, which is not one of `legal_moves`"),
        ("def choose(view):\n    return {'type': 'resign'}", "returned {'type': 'resign'}"),
        ("def choose(v):\n    v['legal_moves'].append({})\n    return {}", "returned {}"),
    ],
)
def test_a_strategys_fault_is_named(written, source, complaint):
    with pytest.raises(StrategyFailed, match=complaint):
        ask(written(source), VIEW)


def test_a_strategy_may_lay_any_of_its_own_cards_face_up(written):
    ready = {"type": "ready", "face_up": ["3C", "4C"], "version": 0}
    seat = {"hand": ["AS", "KS"], "face_up": ["3C", "4C"]}
    view = {"my_turn": True, "you": 0, "seats": [seat], "legal_moves": [ready]}

    def laying(*cards):
        return ask(written(f"def choose(view): return {ready | {'face_up': [*cards]}}"), view)

    assert laying("AS", "3C") == ready | {"face_up": ["AS", "3C"]}
    for wrong in ["AS"], ["AS", "AS"], ["AS", "2D"], ["AS", []]:
        with pytest.raises(StrategyFailed, match="not one of"):
            laying(*wrong)


def test_none_lets_a_move_out_of_turn_go(written):
    assert ask(written("def choose(view): pass"), VIEW | {"my_turn": False}) is None


@pytest.mark.parametrize("terms", [{"rule_set": "pub"}, {"rules": {"auto_pick_up": True}}])
def test_the_arena_gives_the_view_that_the_api_does(bot, clock, monkeypatch, terms):  # noqa: F811
    table, given = Table(bot, bots=["normal"], pace_seconds=1.5, **terms), []
    game, you = table.row, table.view()["you"]
    seated = [seat.bot or "mine.py" for seat in game.seated]
    offline = OfflineTable(game.rule_set, game.rules, game.deck, seated, "seed")

    def remember(view):
        given.append(view)
        return view["legal_moves"][0]

    monkeypatch.setattr(strategy, "load", lambda file: remember)
    while (game := table.row).running and game.version < 80:
        view = table.view()
        if view["needs_you"]:
            offline.strategy("mine.py")(see(game.snapshot.state, you), None)
            assert anonymised(given[-1]) == anonymised(view)
            ok(table.post(bot, view["legal_moves"][0]))
        else:
            clock.passes(seconds=3)
            table.work()
        for entry in log.entries(table.row, game.version + 1):
            offline.moved(entry.seat, entry.move)
    assert len(given) > 5


def anonymised(view):
    """Ids, names and the salted hash differ between any two games, so only their types are kept."""

    def typed(fields, *names):
        return fields | {name: type(fields[name]) for name in names}

    seats = [typed(seat, "user", "name") for seat in view["seats"]]
    return typed(view, "id", "series", "host", "deck_hash") | {"seats": seats}
