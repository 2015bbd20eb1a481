"""A rating's history, and the leaderboards."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games.limits import LEADERBOARD_DAYS, LEADERBOARD_GAMES, LEADERBOARD_OPPONENTS
from games.models import Rating, RatingStep, Seat


class Lacks(NamedTuple):
    """What keeps a user off a leaderboard."""

    account: bool
    games: int
    opponents: int
    recent_game: bool


def history_of(user: User, rule_set: str) -> QuerySet[RatingStep]:
    return RatingStep.objects.filter(rating__user=user, rating__rule_set=rule_set)


def leaders(rule_set: str) -> QuerySet[Rating]:
    return Rating.objects.select_related("user").filter(
        rule_set=rule_set,
        established=True,
        last_game_at__gt=_recent_since(),
        user__username__isnull=False,
        user__is_active=True,
        user__deleting_since__isnull=True,
    )


def rank_of(leader: Rating) -> int:
    """Equal ratings are in the order in which they began."""
    at_least_equal = leaders(leader.rule_set).filter(mu__gte=leader.mu)
    return 1 + at_least_equal.filter(Q(mu__gt=leader.mu) | Q(pk__lt=leader.pk)).count()


def own_place(user: User, rule_set: str) -> tuple[Rating, int | Lacks]:
    """The user's rating, which is unsaved before their first game, and its rank if it has one."""
    if leader := leaders(rule_set).filter(user=user).first():
        return leader, rank_of(leader)
    rating = user.ratings.filter(rule_set=rule_set).first() or Rating(user=user, rule_set=rule_set)
    games = opponents = 0
    if not rating.established:
        met = accounts_met(rating) if rating.games else 0
        # Opponents may have registered since, but they are counted only when a game ends.
        games = max(LEADERBOARD_GAMES - rating.games, 1)
        opponents = max(LEADERBOARD_OPPONENTS - met, 0)
    stale = rating.last_game_at is not None and rating.last_game_at <= _recent_since()
    return rating, Lacks(user.username is None, games, opponents, stale)


def accounts_met(rating: Rating) -> int:
    seats = Seat.objects.filter(game__in=rating.steps.values("seat__game"))
    others = seats.filter(user__username__isnull=False).exclude(user=rating.user_id)
    return others.order_by().values("user").distinct().count()


def _recent_since() -> datetime:
    return timezone.now() - timedelta(days=LEADERBOARD_DAYS)
