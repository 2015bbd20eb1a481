"""Lets the server move for a seat. `clock.due.server_seats` says what each mode covers."""

from dataclasses import asdict
from typing import Any, NamedTuple
from uuid import UUID

from django.utils import timezone

from accounts.actions import receipts
from accounts.models import User
from config.lib.refusals import Refusal, invalid
from games.actions import outages
from games.actions.changes import locked, save_change
from games.engine.cards import rank_of
from games.engine.history import Entry, Source
from games.engine.plan import Plan
from games.models import Autopilot, Game, Seat, Status
from games.queries.access import check_not_cancelled, own_seat


class Setting(NamedTuple):
    mode: Autopilot
    plan: Plan | None = None


FORCED = Setting(Autopilot.FORCED)


def set_autopilot(
    game_id: UUID, user: User, mode: Autopilot, plan: Plan | None = None, *, go_back: bool = False
) -> Game:
    """`plan` goes with the mode `plan`. With `go_back`, the seat's present setting follows it."""
    with locked(game_id) as game:
        seat = own_seat(game, user)
        receipts.keep(game.pk)
        if plan:
            _check_ranks(game, plan)
        wanted, present = Setting(mode, plan), _read(seat.autopilot, seat.plan)
        then = FORCED
        if go_back:
            # A retry, or one pre-move in place of another, must not go back to a pre-move.
            is_passing = wanted == present or (present.plan and present.plan.moves)
            then = _after_plan(seat) if is_passing else present
        wanted, then = _unless_run_out(game, wanted, then)
        if (present, _after_plan(seat), seat.stand_in) == (wanted, then, False):
            return game
        _check_allowed(game, wanted.mode)
        outages.spare_banks(game)
        _store(seat, wanted, then)
        if game.paced_until and game.needs_person(seat.number):
            # The seat's bank pays until the server could first have moved.
            game.paced_until = max(game.paced_until, timezone.now())
        save_change(game, "paced_until", activity=False)
    return game


def after_move(game: Game, move: Entry) -> None:
    """Dismiss the stand-in of an owner who is back, and use up plans. The game must be locked."""
    for seat in game.seated:
        own = seat.number == move.seat
        if seat.stand_in and own and move.source == Source.PLAYER:
            seat.stand_in = False
            seat.save(update_fields=["stand_in"])
        if plan := seat.current_plan:
            left = plan.after(move.move) if own and move.source == Source.AUTOPILOT else plan
            if left != plan or _has_run_out(game, left):
                setting = Setting(Autopilot.PLAN, left)
                _store(seat, *_unless_run_out(game, setting, _after_plan(seat)))


def _check_ranks(game: Game, plan: Plan) -> None:
    in_the_pack = set(map(rank_of, game.rules.pack()))
    for index, rank in enumerate(plan.ranks or ()):
        if rank not in in_the_pack:
            raise invalid(f"/ranks/{index}", f"This table's pack has no {rank}.", "invalid_choice")


def _check_allowed(game: Game, mode: Autopilot) -> None:
    check_not_cancelled(game)
    if game.status == Status.FINISHED:
        raise Refusal("game_over", "This game is over.")
    if mode == Autopilot.FULL and game.rated:
        raise Refusal(
            "move_not_allowed",
            "In a rated game your decisions are your own. Choose `forced` or `plan`.",
        )


def _has_run_out(game: Game, plan: Plan) -> bool:
    return game.dealt and plan.has_run_out(game.snapshot.state.phase, len(game.snapshot.state.draw))


def _unless_run_out(game: Game, setting: Setting, then: Setting) -> tuple[Setting, Setting]:
    """The setting that holds now, and the one that is to follow it."""
    if setting.plan and _has_run_out(game, setting.plan):
        return _unless_run_out(game, then, FORCED)
    return setting, then


def _read(mode: str, plan: dict[str, Any] | None) -> Setting:
    return Setting(Autopilot(mode), Plan(**(plan or {})) if mode == Autopilot.PLAN else None)


def _after_plan(seat: Seat) -> Setting:
    return _read(*seat.after_plan) if seat.after_plan else FORCED


def _store(seat: Seat, setting: Setting, then: Setting) -> None:
    seat.autopilot, seat.plan = setting.mode, setting.plan and asdict(setting.plan)
    seat.after_plan = None if then == FORCED else [then.mode, then.plan and asdict(then.plan)]
    seat.stand_in = False
    seat.save(update_fields=["autopilot", "plan", "after_plan", "stand_in"])
