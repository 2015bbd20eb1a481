"""Messages are for the seated alone, so every query here starts from a seat."""

from collections import Counter
from collections.abc import Iterable
from uuid import UUID

from django.db.models import Count, F, QuerySet

from accounts.models import Block, User
from games.models import Game, Message
from games.queries.access import own_seat, visible_game


def messages_for(user_id: UUID) -> QuerySet[Message]:
    """What a user may read, in all of their games."""
    at_their_tables = Message.objects.filter(game__seats__user=user_id).select_related("user")
    return _without_hidden(at_their_tables, user_id)


def unread_by(user_id: UUID) -> QuerySet[Message]:
    new = Message.objects.filter(
        game__seats__user=user_id, game__seats__behind=True, number__gt=F("game__seats__last_read")
    )
    return _without_hidden(new, user_id).exclude(user=user_id)


def _without_hidden(messages: QuerySet[Message], user_id: UUID) -> QuerySet[Message]:
    # Only the blocker's side is hidden. If the other's were too, they could tell they are blocked.
    blocked = Block.objects.filter(blocker=user_id).values("blocked")
    return messages.filter(user__is_active=True).exclude(user__in=blocked)


def messages_in(game_id: UUID, user: User, after: int) -> QuerySet[Message]:
    own_seat(visible_game(game_id, user), user)
    return messages_for(user.pk).filter(game=game_id, number__gt=after)


def count_unread(user: User, games: Iterable[Game]) -> Counter[UUID]:
    """The unread messages of each game. It takes one query, or none if all have been read."""
    behind = [
        game.pk
        for game in games
        if game.last_message and (seat := game.seat_of(user)) and seat.last_read < game.last_message
    ]
    return count_by_game(unread_by(user.pk).filter(game__in=behind)) if behind else Counter()


def count_by_game(messages: QuerySet[Message]) -> Counter[UUID]:
    return Counter(dict(messages.values_list("game").annotate(Count("pk")).order_by("game")))
