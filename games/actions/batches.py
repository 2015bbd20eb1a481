"""How a job gets through a user's games. A damaged game holds up none of the others."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple
from uuid import UUID

from django.db.models import QuerySet

from accounts.models import User
from config.lib.claims import succeeds
from games.models import Game, Invitation, Seat, Status

BATCH = 5
# A request handles all unfinished games, whose number is limited, and this many ended ones.
ENDED_GAMES_IN_A_REQUEST = 100
INVITATIONS_IN_A_REQUEST = 100
NAMES_IN_A_REQUEST = 100
MOST_FAILURES = 100  # With more, the fault is not in the games.

Step = Callable[[UUID], None]


class Chore(NamedTuple):
    """`next_games` lists a batch, but for those given. `step` must take its game off the list."""

    next_games: Callable[[list[UUID]], list[UUID]]
    step: Step


def do_batch(*chores: Chore) -> UUID | None:
    """Do a batch of each chore, and return a game's id if more are left.

    Raise when only games that fail are left, so that the job is kept and tried again later.
    """
    more: list[UUID] = []
    failed: list[UUID] = []
    for next_games, step in chores:
        batch = next_games(failed)
        while batch and len(failed) < MOST_FAILURES:
            failures = _do_each(batch, step)
            failed += failures
            progressed, batch = failures != batch, next_games(failed)
            if progressed:
                more += batch
                break
    if failed and not more:
        raise RuntimeError(f"The game {failed[0]} may be damaged. Its error is logged above.")
    return more[0] if more else None


def do_in_order(
    step: Step, after: UUID | None, *lists: QuerySet[Seat] | QuerySet[Invitation], limit: int
) -> UUID | None:
    """For a step that leaves its game listed. Return the last game's id if more are left."""
    game_ids: set[UUID] = set()
    for rows in lists:
        later = rows.filter(game_id__gt=after) if after else rows
        game_ids.update(_games_of(later.order_by("game_id"), limit + 1))
    batch = sorted(game_ids)[:limit]
    _do_each(batch, step)
    return batch[-1] if len(game_ids) > limit else None


def each_seat(seats: QuerySet[Seat], step: Step, in_request: bool) -> Chore:
    """Lobbies come first, before they can be dealt."""
    limit, ended_limit = (None, ENDED_GAMES_IN_A_REQUEST) if in_request else (BATCH, BATCH)

    def next_games(without: list[UUID]) -> list[UUID]:
        left = seats.order_by().exclude(game__in=without)
        unfinished = left.filter(over_at=None)
        return [
            *_games_of(unfinished.filter(game__status=Status.LOBBY), limit),
            *_games_of(unfinished.exclude(game__status=Status.LOBBY), limit),
            *_games_of(left.filter(over_at__isnull=False), ended_limit),
        ][:limit]

    return Chore(next_games, step)


def each_invitation(user: User, step: Step, in_request: bool) -> Chore:
    limit = INVITATIONS_IN_A_REQUEST if in_request else BATCH
    return Chore(lambda without: _games_of(user.invitations.exclude(game__in=without), limit), step)


def each_import(user: User, step: Step) -> Chore:
    """Those with a share link come first, as nobody else can see the others."""
    return _each_game(user.hosted.filter(imported=True).order_by("-share_key"), step, BATCH)


def each_named_table(user: User, step: Step, in_request: bool) -> Chore:
    """The newest come first, as strangers may be looking at them."""
    limit = NAMES_IN_A_REQUEST if in_request else BATCH
    return _each_game(user.named_tables.order_by("-created_at"), step, limit)


def _each_game(games: QuerySet[Game], step: Step, limit: int) -> Chore:
    ids = games.values_list("pk", flat=True)
    return Chore(lambda without: list(ids.exclude(pk__in=without)[:limit]), step)


def _do_each(game_ids: Iterable[UUID], step: Step) -> list[UUID]:
    """Return the games that failed."""
    return [one for one in game_ids if not succeeds(partial(step, one), f"Game {one}")]


def _games_of(rows: QuerySet[Seat] | QuerySet[Invitation], limit: int | None) -> list[UUID]:
    return list(rows.values_list("game_id", flat=True)[:limit])
