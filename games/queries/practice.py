"""The frame of a finished game that a practice game starts from."""

from dataclasses import dataclass

from config.lib.refusals import check_at_most, invalid
from games.engine.cards import Card
from games.engine.position import Position
from games.engine.start import EarlierMove
from games.limits import MAX_RECORD_MOVES
from games.models import Game, LeadUp
from games.queries import log
from games.queries.access import check_finished, check_seat
from games.queries.replays import past_snapshots


@dataclass(frozen=True)
class Frame:
    """It is a copy, so the practice game outlives an import that it came from."""

    deck: list[Card] | None
    position: Position | None
    lead_up: LeadUp
    seat: int  # the person's


def frame_of(game: Game, version: int, seat: int) -> Frame:
    check_finished(game, "Playing on from a frame")
    check_seat(game, seat, "/from/seat")
    earlier = game.led_up_by
    last = min(game.version - 1, MAX_RECORD_MOVES - len(earlier))
    detail = f"This game can be played on from the versions 0 to {last}."
    check_at_most("/from/version", version, last, detail)
    [(snapshot, _)] = past_snapshots(game, version, version)
    if seat not in (still_in := snapshot.state.still_in):
        detail = f"Seat {seat} is out by then. Choose one of {still_in}, or an earlier version."
        raise invalid("/from/seat", detail, "not_allowed")
    moves = [EarlierMove(line.step.seat, line.step.move) for line in log.lines(game, 1, version)]
    return Frame(game.stored_deck, game.position, LeadUp.of(earlier + moves, snapshot.state), seat)


def first_frame(game: Game) -> Frame | None:
    """Where a game that was played here began, if that was a frame of another."""
    if not game.from_frame:
        return None
    [person] = (seat for seat in game.seated if not seat.bot)
    return Frame(game.stored_deck, game.position, game.lead_up, person.number)
