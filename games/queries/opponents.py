"""The people whom a user has played."""

from typing import Any

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from games.models import Seat, Status


def opponents_of(user: User) -> QuerySet[Seat, Any]:
    """A row for each. Those who have blocked the user stay, or the list would reveal the block."""
    # A join to the users would read one for every seat. This way only the page's names are read.
    person = User.objects.filter(pk=OuterRef("user"))
    gone = person.filter(Q(deleting_since__isnull=False) | Q(merged_into__isnull=False))
    seats = Seat.objects.filter(
        ~Exists(gone),
        game__seats__user=user,
        game__status=Status.FINISHED,
        game__void=False,
        user__isnull=False,
    )
    others = seats.exclude(user=user).exclude(user__in=user.blocks.values("blocked"))
    own_place = F("game__seats__place")  # This reuses the join above, so it is the user's seat.
    scores = others.values("user").annotate(
        games=Count("game"),
        ahead=Count("game", filter=Q(place__gt=own_place)),
        behind=Count("game", filter=Q(place__lt=own_place)),
        last_played=Max("game__finished_at"),
    )
    shown = {"name": Subquery(person.values("name")), "is_bot": Subquery(person.values("is_bot"))}
    return scores.annotate(**shown)
