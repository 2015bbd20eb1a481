"""Records to import, made from seeded random games."""

import json
import random
from pathlib import Path

import orjson

from games.engine import FORMAT
from games.engine.deal import deal
from games.engine.history import Snapshot, Source
from games.engine.legal import legal_moves
from games.engine.moves import RESIGN
from games.engine.rule_sets import house_rules
from games.engine.rules import STALEMATE_MOVES
from tests.games.engine.random_play import START, RandomGame, random_game

FIXTURES = Path(__file__).parent / "fixtures"


def fixture(rule_set="classic"):
    return json.loads((FIXTURES / f"{rule_set}.json").read_bytes())


def random_record(seed):
    return _record_of(random_game(seed))


def long_record(moves):
    """Two players who stall for as long as the rules let them, until one resigns."""
    rng, rules = random.Random(0), house_rules("classic", 2, {"decks": 2})
    deck = rng.sample(rules.full_deck(), 104)
    snapshots = [Snapshot.first(deal(rules, 2, deck))]
    while (now := snapshots[-1]).version < moves - 1:
        seat, hurry = now.state.waiting_for[0], now.state.idle_moves > STALEMATE_MOVES - 50
        choices = legal_moves(now.state, seat)
        for move in rng.sample(choices, len(choices)):
            after = now.after(seat, move, Source.PLAYER, START)
            if (after.state.idle_moves == 0) == hurry:
                break
        snapshots.append(after)
    snapshots.append(now.after(0, RESIGN, Source.PLAYER, START))
    return _record_of(RandomGame("classic", rules, deck, snapshots))


def _record_of(game):
    record = {
        "format": FORMAT,
        "rule_set": game.rule_set,
        "rules": game.rules.to_dict(),
        "seats": [{"name": f"Player {seat}", "bot": None} for seat in range(game.players)],
        "deck": game.deck,
        "salt": "0123456789abcdef" * 2,
        "position": None,
        "moves": [
            {"seat": one.seat, "source": one.source, "at": one.at, "move": one.move.to_dict()}
            for one in game.log
        ],
        "places": game.states[-1].places,
    }
    return json.loads(orjson.dumps(record, option=orjson.OPT_UTC_Z))


def imported(person, record):
    """The path of the game that a record becomes."""
    response = person.post("/replays", record)
    assert response.status_code == 201, response.content
    return f"/games/{response.json()['id']}"
