"""What a client lacks, judged by the revisions that it says it has.

No cursor is stored or given out, so neither a lost answer nor a late commit can hide a change.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import F

from accounts.models import User
from games.models import Game, Invitation
from games.queries.invitations import invitations_of
from games.queries.lists import is_listed, seats_of, with_seats
from games.queries.messages import count_by_game, unread_by
from games.queries.notices import notices_of

MAX_SYNCED_GAMES = 1000
MAX_SYNCED_INVITATIONS = 200


class Changes(NamedTuple):
    games: list[Game]
    removed: list[UUID]
    invitations: list[Invitation]
    invitation_count: int
    unread: Counter[UUID]
    needs_you: int
    notices: int = 0


def changes_for(user: User, have: Mapping[UUID, int | None]) -> Changes:
    seats = _unfinished_seats(user)
    own = {seat.game: seat.revision for seat in seats}
    own |= _revisions(user, have.keys() - own.keys())
    stale = [game_id for game_id, revision in own.items() if have.get(game_id) != revision]
    games = with_seats(Game.objects.filter(pk__in=stale)).order_by("-active_at", "-id")
    invitations, invitation_count = _invitations(user)
    behind = user.seats.filter(behind=True).exists()
    return Changes(
        games=[game for game in games if is_listed(game, user)],
        removed=[game_id for game_id in have if game_id not in own],
        invitations=invitations,
        invitation_count=invitation_count,
        unread=count_by_game(unread_by(user.pk)) if behind else Counter(),
        needs_you=sum(seat.needed for seat in seats if seat.place is None),
        notices=notices_of(user.pk).filter(read=False).count(),
    )


def _unfinished_seats(user: User) -> list[Any]:
    seats = seats_of(user).filter(over_at=None)
    seats = seats.annotate(revision=F("game__revision"), needed=F("needs_you"))
    return list(seats.values_list("game", "place", "revision", "needed", named=True))


def _revisions(user: User, ids: set[UUID]) -> dict[UUID, int]:
    """The revisions of those games in `ids` that the user played or imported."""
    if not ids:
        return {}
    own = dict(user.seats.filter(game__in=ids).order_by().values_list("game", "game__revision"))
    imports = user.hosted.filter(imported=True, pk__in=ids - own.keys())
    return own | dict(imports.values_list("pk", "revision"))


def _invitations(user: User) -> tuple[list[Invitation], int]:
    """The newest, and how many there are in all."""
    if not user.invitations.exists():  # Most users have none, and the full query is slow to build.
        return [], 0
    invitations = invitations_of(user).order_by("-created_at", "-id")
    newest = list(invitations[:MAX_SYNCED_INVITATIONS])
    return newest, invitations.count() if len(newest) == MAX_SYNCED_INVITATIONS else len(newest)
