"""When a game next needs a worker, and for whom."""

from datetime import datetime, timedelta

from games.clock.times import Clock
from games.engine.history import Source
from games.engine.legal import legal_moves
from games.engine.moves import PICK_UP, MoveType
from games.models import Autopilot, Game, Seat, Status

CLOCK_FIELDS = ("deadline", "paced_until")


def clock_of(game: Game) -> Clock:
    turn, pace = timedelta(seconds=game.turn_seconds), timedelta(seconds=game.pace_seconds)
    return Clock(turn, pace, game.deadline, game.paced_until)


def set_clock(game: Game, clock: Clock) -> None:
    """The caller saves `CLOCK_FIELDS`."""
    game.deadline, game.paced_until = clock.deadline, clock.paced_until


def server_seats(game: Game) -> list[tuple[Seat, Source]]:
    """The seats whose next move the server makes. Seats that may match come first."""
    if not game.running:
        return []
    state = game.snapshot.state
    matching = [seat for seat, player in enumerate(state.players) if player.matchable]
    seats = (game.seated[number] for number in matching + state.waiting_for)
    return [(seat, source) for seat in seats if (source := _server_source(game, seat))]


def awaited_people(game: Game) -> list[Seat]:
    """The seats whose clock is running."""
    waiting = (seat for seat in game.seated if game.waits_for(seat.number))
    return [seat for seat in waiting if not _server_source(game, seat)]


def next_due(game: Game, *, server_moves: bool) -> datetime | None:
    if game.status == Status.LOBBY:
        return game.lobby_due
    people_move = bool(awaited_people(game))
    return clock_of(game).next_due(server_moves=server_moves, people_move=people_move)


def _server_source(game: Game, seat: Seat) -> Source | None:
    if seat.bot:
        return Source.BOT
    if not game.rules.auto_pick_up and seat.autopilot == Autopilot.OFF:
        return None
    moves = legal_moves(game.snapshot.state, seat.number)
    if game.rules.auto_pick_up and moves == [PICK_UP]:
        return Source.FORCED
    no_decision = moves == [PICK_UP] or any(move.type == MoveType.FLIP for move in moves)
    if seat.autopilot == Autopilot.FULL or (seat.autopilot == Autopilot.FORCED and no_decision):
        return Source.AUTOPILOT
    return None
