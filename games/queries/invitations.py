from django.db.models import Prefetch, QuerySet

from accounts.models import User
from accounts.queries import blocked_either_way
from games.models import Invitation, Seat


def invitations_of(user: User) -> QuerySet[Invitation]:
    seats = Prefetch("game__seats", Seat.objects.select_related("user"), to_attr="seated")
    shown = user.invitations.exclude(sender__in=blocked_either_way(user))
    return shown.select_related("game", "sender").prefetch_related(seats)
