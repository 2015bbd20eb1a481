"""The mistakes in a user's analysed games."""

from django.db.models import Prefetch, QuerySet

from accounts.models import User
from games.models import Game, Mistake, Seat
from games.queries.lists import with_seats


def mistakes_of(user: User) -> QuerySet[Mistake]:
    """Those of the user's own seats, and of every seat of their imports."""
    seats = Seat.objects.order_by().values("pk")
    imported = seats.filter(game__host=user, game__imported=True)
    # A union reads two indexes, where an OR would read every mistake.
    return Mistake.objects.filter(seat__in=seats.filter(user=user).union(imported, all=True))


def with_games(mistakes: QuerySet[Mistake]) -> QuerySet[Mistake]:
    games = Prefetch("seat__game", with_seats(Game.objects.all()))
    return mistakes.select_related("seat").prefetch_related(games)
