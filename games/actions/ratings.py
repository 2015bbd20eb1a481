from contextlib import suppress
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db import IntegrityError, transaction

from accounts.models import User
from config.lib.db.locks import lock_name
from games.limits import LEADERBOARD_GAMES, LEADERBOARD_OPPONENTS
from games.models import Game, Rating, RatingStep, Seat
from games.queries.ratings import accounts_met
from games.skill import NEWCOMER, Skill, after_game, is_too_easy, without_gain


def rate(game: Game, **kwargs: Any) -> None:
    """Update the players' ratings, in the transaction that ends their locked game."""
    if not game.rated or game.void:
        return
    assert game.finished_at is not None
    people = sorted(_whom_to_rate(game))
    locking = Rating.objects.select_for_update(no_key=True)
    ratings = {
        number: locking.get_or_create(user_id=user_id, rule_set=game.rule_set)[0]
        # Lock in order of user id, or games that end together and share players would deadlock.
        for user_id, number in people
    }
    # Someone who deleted their account during the game counts as a newcomer.
    before = [
        Skill(rating.mu, rating.sigma) if (rating := ratings.get(seat.number)) else NEWCOMER
        for seat in game.seated
    ]
    places = [seat.place for seat in game.seated if seat.place]
    too_easy = not game.quick and is_too_easy(before, places)
    after = before if too_easy else after_game(before, places)
    for seat, old, new in zip(game.seated, before, after, strict=True):
        # The job of a suspension may not have reached this game yet.
        seat.suspended |= seat.user is not None and not seat.user.is_active
        seat.skill_before = list(old)
        seat.skill_after = list(without_gain(old, new) if seat.suspended else new)
    Seat.objects.bulk_update(game.seated, ["suspended", "skill_before", "skill_after"])
    for number, rating in ratings.items():
        _step(rating, game.seated[number], game.finished_at)


def _step(rating: Rating, seat: Seat, at: datetime) -> None:
    assert seat.skill_after is not None
    skill = Skill(*seat.skill_after)
    RatingStep.objects.create(rating=rating, seat=seat, at=at, mu=skill.mu)
    rating.mu, rating.sigma = skill
    rating.games, rating.last_game_at = rating.games + 1, at
    if rating.games >= LEADERBOARD_GAMES and not rating.established:
        rating.established = accounts_met(rating) >= LEADERBOARD_OPPONENTS
    rating.save(update_fields=["mu", "sigma", "games", "last_game_at", "established"])


def hand_over(guest_id: UUID, account_id: UUID) -> None:
    """Give an account a guest's rating for each rule set where it has none."""
    _lock_ratings_of(guest_id)
    ratings = Rating.objects.filter(user=guest_id)
    own = Rating.objects.filter(user=account_id).values("rule_set")
    for rule_set in ratings.exclude(rule_set__in=own).values_list("rule_set", flat=True):
        # Only the constraint knows of a first rating that the account is getting just now.
        with suppress(IntegrityError), transaction.atomic():
            ratings.filter(rule_set=rule_set).update(user=account_id)


def _whom_to_rate(game: Game) -> list[tuple[UUID, int]]:
    """Each person's id and seat. A guest who has logged in is rated as their account."""
    seats = {seat.user_id: seat.number for seat in game.seated if seat.user_id}
    for user_id in sorted(seats):
        _lock_ratings_of(user_id)
    # This is read under those locks, so the job of a later login finds what this game leaves.
    guests = User.objects.filter(pk__in=seats, merged_into__isnull=False, deleting_since=None)
    for guest_id, account_id in guests.values_list("pk", "merged_into"):
        hand_over(guest_id, account_id)
        if account_id not in seats:
            seats[account_id] = seats.pop(guest_id)
    return list(seats.items())


def _lock_ratings_of(user_id: UUID) -> None:
    """They may have no row yet, and a user's own row cannot be locked after a game's."""
    lock_name(f"ratings of {user_id}")
