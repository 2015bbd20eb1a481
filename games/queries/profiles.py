from dataclasses import dataclass
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from accounts.models import User
from accounts.queries import known_user
from games.engine.rule_sets import RULE_SETS
from games.models import Seat, Status
from games.skill import shown_rating


@dataclass(frozen=True)
class Counts:
    games: int = 0
    wins: int = 0
    losses: int = 0


class Standing(NamedTuple):
    rule_set: str
    counts: Counts
    against_people: Counts  # in the games at which another person sat
    rating: int | None


class Profile(NamedTuple):
    user: User
    standings: list[Standing]


def profile(user_id: UUID) -> Profile:
    """What anyone may know of a user. Practice games and void ones do not count."""
    user = known_user(user_id)
    finished = user.seats.filter(
        game__status=Status.FINISHED,
        game__position__isnull=True,
        game__from_frame=False,
        game__seed__isnull=True,
        game__void=False,
    )
    people = Seat.objects.filter(game=OuterRef("game"), bot="", external=False).exclude(
        pk=OuterRef("pk")
    )
    played, with_people = _counts(finished), _counts(finished.filter(Exists(people)))
    ratings = {row.rule_set: shown_rating(row.mu) for row in user.ratings.all()}
    standings = [
        Standing(
            name, played.get(name, Counts()), with_people.get(name, Counts()), ratings.get(name)
        )
        for name in RULE_SETS
    ]
    return Profile(user, standings)


def _counts(seats: QuerySet[Seat]) -> dict[str, Counts]:
    rows: QuerySet[Seat, Any] = seats.values_list("game__rule_set").annotate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        losses=Count("pk", filter=Q(place=F("game__players"))),
    )
    return {rule_set: Counts(*counts) for rule_set, *counts in rows}
