"""Finding a user or a game from whatever a person wrote in."""

from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import User
from accounts.names import normalize_username
from accounts.queries import current_id
from config.lib.codes import as_typed
from config.lib.mail import mailbox_of
from games.models import Game, Seat
from moderation.queries.figures import unfinished

MOST_PLAYERS = 50  # A search for games follows this many of the users that it matches.


def users_called(term: str, *, by_address: bool) -> QuerySet[User]:
    people = User.objects.filter(deleting_since=None, merged_into=None)
    if user_id := _as_id(term):
        return people.filter(pk=current_id(user_id))
    found = Q(name__icontains=term) | Q(username=normalize_username(term))
    if by_address and "@" in term and (mailbox := mailbox_of(term)):
        found |= Q(mailbox=mailbox)
    return people.filter(found)


def user_known_as(id_or_username: str) -> User | None:
    people = User.objects.filter(deleting_since=None)
    # The id comes first, or someone could take another's id as their username.
    if (user_id := _as_id(id_or_username)) and (
        user := people.filter(pk=current_id(user_id)).first()
    ):
        return user
    return people.filter(username=normalize_username(id_or_username)).first()


def games_for(term: str, *, by_address: bool) -> QuerySet[Game]:
    """By its id, its invite code or a player, or by its name while it is unfinished."""
    players = users_called(term, by_address=by_address).values_list("pk", flat=True)
    ids = Seat.objects.filter(user__in=list(players[:MOST_PLAYERS])).order_by().values("game")
    exact = Game.objects.filter(Q(pk=_as_id(term)) | Q(invite_code=as_typed(term)))
    named = unfinished().filter(name__icontains=term)
    # With OR, the database would read every game.
    return Game.objects.filter(pk__in=ids.union(exact.values("pk"), named.values("pk")))


def _as_id(term: str) -> UUID | None:
    try:
        return UUID(term)
    except ValueError:
        return None
