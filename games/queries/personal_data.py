"""All that is stored about a user, read in batches so that no history is too long.

A test requires every field that points at a user to be in `SECTIONS` or in `LEFT_OUT`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db.models import Model, Q

from accounts.models import (
    Block,
    Device,
    FormerAddress,
    Holiday,
    Identity,
    Job,
    Mail,
    Report,
    Transfer,
    User,
)
from accounts.queries import blocked_either_way
from games.models import (
    Analysis,
    Game,
    Invitation,
    Message,
    Mistake,
    Notice,
    Preferences,
    Push,
    Rating,
    RatingStep,
    SavedRules,
    Seat,
)
from games.queries.batches import in_batches
from games.queries.lists import with_seats
from games.skill import Skill, shown_rating

Row = dict[str, Any]

GAMES_AT_ONCE = 25


@dataclass(frozen=True)
class Section:
    """The rows of `model` whose `owner` is the user, with every column that is not withheld.

    Withhold whatever lets someone in, and whatever is another person's to tell.
    """

    model: type[Model]
    owner: str = "user"
    withheld: tuple[str, ...] = ()
    only: tuple[str, ...] = ()  # Instead, for rows that are shared with other people.
    order: str = "pk"  # It is unique among one user's rows.
    batch: int = 500
    hidden: Callable[[User], Q] = lambda user: Q()  # Rows that the user is never shown.
    shown: Callable[[Row], Row] = lambda row: row  # Adds what the app makes of the columns.

    @property
    def columns(self) -> list[str]:
        stored = [field.name for field in self.model._meta.concrete_fields]
        return [name for name in self.only or stored if name not in self.withheld]

    def rows(self, user: User) -> Iterator[Row]:
        columns, rows = self.columns, self.model._default_manager.filter(**{self.owner: user.pk})
        for batch in in_batches(rows.exclude(self.hidden(user)), self.order, self.batch, *columns):
            for _, *values in batch:
                yield self.shown(dict(zip(columns, values, strict=True)))


def _with_rating(row: Row) -> Row:
    return row | {"rating": shown_rating(row["mu"])}


def _step(row: Row) -> Row:
    return _with_rating({"rule_set": row.pop("rating__rule_set"), **row})


def _with_seats_ratings(row: Row) -> Row:
    skills = {f"rating_{when}": row[f"skill_{when}"] for when in ("before", "after")}
    return row | {name: skill and Skill(*skill).rating for name, skill in skills.items()}


def _puzzle(row: Row) -> Row:
    return {"game": row["seat__game"], "version": row["version"]}


_PUZZLE = ("seat__game", "version")

ACCOUNT = Section(User, "pk", withheld=("password",))

SECTIONS = {
    "merged_guests": Section(User, "merged_into", withheld=("password",)),
    "bots": Section(User, "owner", withheld=("password",)),
    "former_addresses": Section(FormerAddress),
    "pending_mails": Section(Mail, only=("kind", "address", "due_at")),
    "devices": Section(Device, withheld=("token_hash", "push_address", "push_web")),
    "transfers": Section(Transfer, "device__user", withheld=("code_hash",)),
    "codes_from_staff": Section(Transfer, only=("expires_at",)),
    "identities": Section(Identity, withheld=("refresh_token",)),
    "preferences": Section(Preferences),
    "saved_rule_sets": Section(SavedRules),
    "holidays": Section(Holiday),
    "blocks": Section(Block, "blocker"),
    "reports": Section(
        Report,
        "reporter",
        only=("id", "reporter", "user", "reason", "game", "status", "created_at"),
    ),
    "ratings": Section(Rating, shown=_with_rating),
    "rating_history": Section(
        RatingStep, "rating__user", only=("rating__rule_set", "at", "mu"), shown=_step
    ),
    "invitations_sent": Section(Invitation, "sender", only=("id", "game", "user", "created_at")),
    "invitations_received": Section(
        Invitation,
        only=("id", "game", "sender", "created_at", "held_until", "declined"),
        hidden=lambda user: Q(sender__in=blocked_either_way(user)),
    ),
    "pending_pushes": Section(Push, only=("game", "type", "due_at")),
    "notices": Section(Notice),
    "messages": Section(Message),
    "hosted": Section(Game, "host", only=("id", "name", "created_at")),
    "named_tables": Section(Game, "named_by", only=("id", "name")),
    "kicked_from": Section(Game.kicked.through, only=("game",)),
    "seats": Section(Seat, order="game_id", shown=_with_seats_ratings),
    "analyses": Section(Analysis, "requested_by", only=("game", "seat", "decisions"), batch=25),
    "solved_puzzles": Section(
        Mistake, "seat__user", only=_PUZZLE, hidden=lambda user: Q(solved=False), shown=_puzzle
    ),
    "solved_puzzles_of_imports": Section(
        Mistake,
        "seat__game__host",
        only=_PUZZLE,
        hidden=lambda user: Q(solved=False) | Q(seat__game__imported=False),
        shown=_puzzle,
    ),
}

LEFT_OUT: dict[tuple[type[Model], str], str] = {
    (Block, "blocked"): "Nobody is told who has blocked them.",
    (Report, "user"): "It would give the reporter away.",
    (Job, "user"): "It is work under way on rows that are exported.",
    (LogEntry, "user"): "It records what staff did to other people.",
    (User.groups.through, "user"): "It is a setting of the admin.",
    (User.user_permissions.through, "user"): "It is a setting of the admin.",
}


def selves(user: User) -> Iterator[User]:
    """The user, and the guests that they once were, who may still hold rows."""
    yield user
    for batch in in_batches(user.merged_guests.all(), "pk", 500):
        yield from (User(pk=pk) for (pk,) in batch)


def every_game(user: User) -> Iterator[Game]:
    """The games where the user has a seat, then their imports."""
    for one in selves(user):
        seats = one.seats.all() if one is user else one.seats.exclude(game__seats__user=user)
        for rows, column in ((seats, "game_id"), (one.hosted.filter(imported=True), "pk")):
            for batch in in_batches(rows, column, GAMES_AT_ONCE):
                games = Game.objects.filter(pk__in=[pk for (pk,) in batch]).order_by("pk")
                yield from with_seats(games).defer(None)
