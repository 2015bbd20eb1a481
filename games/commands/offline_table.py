"""A game that is never saved, from which the API's own presenter makes a strategy's views."""

import random
import secrets
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import orjson
from django.utils import timezone

from accounts.models import User
from config.lib.http.json import dumps
from games.actions.changes import note_automatic
from games.actions.tables import Terms, new_game
from games.bots import LEVELS, Strategy
from games.bots.arena import is_built_in
from games.clock import due
from games.clock.moves import after_deal, after_move
from games.clock.named import CLOCKS, DEFAULT_CLOCK
from games.clock.pauses import NO_PAUSES
from games.clock.stored import clock_of, set_clock
from games.commands.strategy import ask
from games.engine.cards import Card
from games.engine.deal import deck_hash
from games.engine.history import Source
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import View
from games.models import Seat
from games.presenters.views import current_view
from games.queries.access import Viewer


class OfflineTable:
    """The arena's `Host`. Its terms are those of a table opened with the defaults."""

    def __init__(
        self, rule_set: str, rules: Rules, deck: list[Card], seated: Sequence[str], seed: str
    ) -> None:
        random.seed(seed)  # For a strategy that draws from `random`, so that figures repeat.
        time = CLOCKS[DEFAULT_CLOCK]._asdict()
        terms = Terms(rule_set, rules, len(seated), clock=DEFAULT_CLOCK, **time)
        salt = secrets.token_hex(16)
        self._game = game = new_game(terms, deck=deck, deck_hash=deck_hash(salt, deck), revision=1)
        game.seated = [_seat(number, level) for number, level in enumerate(seated)]
        game.host = next(seat.user for seat in game.seated if seat.user)
        game.set_snapshot(game.first_snapshot())
        state = game.snapshot.state
        set_clock(game, after_deal(clock_of(game), state, timezone.now(), lambda _: NO_PAUSES))

    def strategy(self, file: str) -> Strategy:
        return partial(self._choose, file)

    def moved(self, seat: int, move: Move) -> None:
        game = self._game
        after = game.snapshot.after(seat, move, self._source(seat), timezone.now())
        bots = {taken.number for taken in game.seated if taken.bot}
        clock = after_move(clock_of(game), after, bots, lambda _: NO_PAUSES)
        game.set_snapshot(after)
        set_clock(game, clock)
        game.revision += 1
        game.spectator_views.clear()

    def _choose(self, file: str, seen: View, rng: random.Random) -> Move | None:
        assert seen.you is not None
        if self._source(seen.you) == Source.FORCED:  # A server makes this move unasked.
            return seen.legal_moves[0]
        note_automatic(self._game)
        chosen = ask(file, orjson.loads(dumps(current_view(self._game, Viewer(seen.you)))))
        return Move.from_dict(chosen) if chosen else None

    def _source(self, seat: int) -> Source:
        return due.server_source(self._game, self._game.seated[seat]) or Source.PLAYER


def _seat(number: int, level: str) -> Seat:
    if not is_built_in(level):
        return Seat(number=number, user=User(name=Path(level).stem, is_bot=True), external=True)
    # No server has the baseline, and `normal` is the level that plays most like it.
    return Seat(number=number, bot=level if level in LEVELS else "normal", label=level)
