"""Which move the server makes for a bot, or for a person who has left it to the server."""

import logging
import random
from enum import StrEnum
from typing import NamedTuple

from django.utils import timezone

from games import bots
from games.bots import hard, loading
from games.clock import due
from games.engine.history import Source
from games.engine.legal import check
from games.engine.moves import Move
from games.engine.view import see
from games.models import Game, Seat

logger = logging.getLogger(__name__)

# This bot level plays for people who are away, and for a hard bot that cannot search.
STAND_IN = "normal"

# A hard bot's play-outs halve for every this many seconds that its task is late, so that a backlog
# clears itself.
HALVING_SECONDS = 0.4


class Fallback(StrEnum):
    """Why a hard bot's move is not its best. All but `HURRIED` are the stand-in's moves."""

    HURRIED = "hurried"
    OVERDUE = "overdue"
    NOT_READY = "not_ready"
    FAILED = "failed"


class Choice(NamedTuple):
    seat: int
    move: Move
    source: Source
    fallback: Fallback | None


def server_move(game: Game, may_think: bool) -> Choice | None:
    sources = due.server_seats(game)
    seats = [seat for seat, _ in sources]
    for seat, source in sources:
        if due.thinks(game, seat, seats):
            move, fallback = _think(game, seat, may_think)
        else:
            level = STAND_IN if seat.bot in ("", *bots.SLOW_LEVELS) else seat.bot
            move, fallback = due.planned_move(game, seat) or choose(game, seat, level), None
        if move:
            return Choice(seat.number, move, source, fallback)
    return None


def choose(game: Game, seat: Seat, level: str) -> Move | None:
    seed = None if game.seed is None else f"{game.seed}/{game.version}/{seat.number}"
    return bots.choose(level, see(game.snapshot.state, seat.number), random.Random(seed))


def _think(game: Game, seat: Seat, may_think: bool) -> tuple[Move | None, Fallback | None]:
    if not may_think:
        return choose(game, seat, STAND_IN), Fallback.OVERDUE
    if not loading.is_ready():
        return choose(game, seat, STAND_IN), Fallback.NOT_READY
    assert game.paced_until is not None
    state, halvings = game.snapshot.state, 0
    try:
        if seat.bot == "hard":
            halvings = int((timezone.now() - game.paced_until).total_seconds() / HALVING_SECONDS)
            playouts = hard.PLAYOUTS >> max(halvings, 0)
            move = hard.think(see(state, seat.number), random.Random(), playouts)
        else:
            move = choose(game, seat, seat.bot)
        if move or game.waits_for(seat.number):  # Only a match or a cut-in may be passed up.
            assert move is not None
            check(state, seat.number, move)
    except Exception:
        logger.exception("A %s bot failed in game %s: %s moves", seat.bot, game.pk, STAND_IN)
        return choose(game, seat, STAND_IN), Fallback.FAILED
    return move, Fallback.HURRIED if halvings > 0 else None
