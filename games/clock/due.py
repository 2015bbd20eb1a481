"""When a game next needs a worker, and for whom."""

from collections.abc import Sequence
from datetime import datetime

from games.bots import SLOW_LEVELS
from games.clock.stored import clock_of
from games.engine.history import Source
from games.engine.legal import legal_moves
from games.engine.moves import Move, MoveType
from games.engine.plan import holds_no_decision
from games.engine.view import see
from games.limits import MISSED_TURNS_THAT_RESIGN
from games.models import Autopilot, Game, OnAbsence, Seat, Status


def server_seats(game: Game) -> list[tuple[Seat, Source]]:
    """The seats whose next move the server makes. Those that are out of turn come first."""
    if not game.running:
        return []
    state = game.snapshot.state
    numbers = [seat for seat, player in enumerate(state.players) if player.matchable]
    seats = (game.seated[number] for number in numbers + _cutting_in(game) + state.waiting_for)
    return [(seat, source) for seat in seats if (source := server_source(game, seat))]


def thinks(game: Game, seat: Seat, server_seats: Sequence[Seat]) -> bool:
    """Whether this is a bot that takes its time now.

    It does not weigh a cut-in while the server has the turn's move to make, as the delay to that
    move would tell the table that it could.
    """
    if seat.bot not in SLOW_LEVELS:
        return False
    if game.waits_for(seat.number) or game.snapshot.state.players[seat.number].matchable:
        return True
    return not any(game.waits_for(other.number) for other in server_seats)


def awaited_people(game: Game) -> list[Seat]:
    """The seats whose clock is running."""
    waiting = (seat for seat in game.seated if game.waits_for(seat.number))
    return [seat for seat in waiting if not server_source(game, seat)]


def seat_is_at_stake(game: Game, seat: int) -> bool:
    """Whether missing one more turn would resign the seat."""
    is_last = game.snapshot.missed_turns[seat] + 1 >= MISSED_TURNS_THAT_RESIGN
    return is_last and game.on_absence == OnAbsence.RESIGN


def next_due(game: Game, *, server_moves: bool) -> datetime | None:
    if game.status == Status.LOBBY:
        return game.lobby_due
    people = [seat.number for seat in awaited_people(game)]
    return clock_of(game).next_due(server_moves=server_moves, people=people)


def planned_move(game: Game, seat: Seat) -> Move | None:
    plan = seat.current_plan
    return plan.choose(see(game.snapshot.state, seat.number)) if plan else None


def _cutting_in(game: Game) -> list[int]:
    """The seats that the server may cut in for, from the turn onwards so that none is favoured."""
    state = game.snapshot.state
    if not game.rules.cut_in or state.turn is None:
        return []
    others = [
        (state.turn + step * state.direction) % game.players for step in range(1, game.players)
    ]
    return [
        number
        for number in others
        if (game.seated[number].bot or game.seated[number].mode == Autopilot.FULL)
        and not state.players[number].matchable  # That seat is listed already.
        and legal_moves(state, number)
    ]


def server_source(game: Game, seat: Seat) -> Source | None:
    if seat.bot:
        return Source.BOT
    if not game.rules.auto_pick_up and seat.mode == Autopilot.OFF:
        return None
    moves = legal_moves(game.snapshot.state, seat.number)
    if game.rules.auto_pick_up and [move.type for move in moves] == [MoveType.PICK_UP]:
        return Source.FORCED
    if seat.mode == Autopilot.OFF:
        return None
    moves_for_them = (
        seat.mode == Autopilot.FULL or holds_no_decision(moves) or planned_move(game, seat)
    )
    return Source.AUTOPILOT if moves_for_them else None
