"""When a game next needs a worker, and for whom."""

from datetime import datetime, timedelta

from games.engine.events import EventType
from games.engine.history import Snapshot, Source
from games.engine.legal import legal_moves
from games.engine.moves import PICK_UP, MoveType
from games.engine.state import Phase
from games.models import Autopilot, Game, Seat, Status

FIELDS = ("deadline", "paced_until")

# A bot's or a forced move has a task of its own. The sweep gives it this long to arrive.
GRACE = timedelta(seconds=3)


def start(game: Game, now: datetime) -> None:
    game.deadline = _deadline_from(game, now)
    game.paced_until = now + timedelta(seconds=game.pace_seconds)


def after_move(game: Game, before: Snapshot) -> None:
    state, last = game.snapshot.state, game.snapshot.last
    assert last is not None
    if state.phase == Phase.FINISHED:
        game.deadline = game.paced_until = None
        return
    if state.turn != before.state.turn or last.seat == state.turn:
        game.deadline = _deadline_from(game, last.at)
    if all(game.seated[seat].bot for seat in state.still_in):
        game.paced_until = last.at
    elif state.phase == Phase.PLAYING:  # In set-up all choose at once: bots wait once, not each.
        drew = last.source == Source.PLAYER and any(e.type == EventType.DREW for e in last.events)
        # Doubled match or no match, or the wait would tell what was drawn.
        paces = 2 if drew and game.rules.match_drawn else 1
        game.paced_until = last.at + timedelta(seconds=paces * game.pace_seconds)


def after_outage(
    deadline: datetime, turn_seconds: int, began: datetime, ended: datetime
) -> datetime:
    """The deadline that leaves a player the time they had. A turn may have begun in the outage."""
    left = min(deadline - began, timedelta(seconds=turn_seconds))
    return max(deadline, _whole_second(ended + left))


def restarted(game: Game) -> bool:
    """Whether the deadline counts from the last move, or from the deal if there is none."""
    last = game.snapshot.last
    return last is None or game.deadline == _deadline_from(game, last.at)


def server_seats(game: Game) -> list[tuple[Seat, Source]]:
    """The seats whose next move the server makes, a chance to match first."""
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
    times = []
    if server_moves and game.paced_until:
        times.append(game.paced_until + GRACE)
    if game.deadline and awaited_people(game):
        times.append(game.deadline)
    return min(times, default=None)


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


def _deadline_from(game: Game, now: datetime) -> datetime:
    return _whole_second(now + timedelta(seconds=game.turn_seconds))


def _whole_second(deadline: datetime) -> datetime:
    """Rounded up, so that the deadline shown is the deadline kept."""
    return (deadline + timedelta(microseconds=999_999)).replace(microsecond=0)
