"""Checks the names that are already stored, a batch at a time, whenever the lists have changed.

A name that the built-in lists find rude is replaced. Any other that would now be refused is
reported, so that a careless word from staff renames nobody.
"""

import hashlib
from functools import cache, partial
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from accounts.actions.users import lock_row
from accounts.models import User
from config.lib.claims import succeeds
from games.models import Game
from leagues.models import League
from moderation.actions import reports, sanctions, tables
from moderation.actions.decisions import Decision
from moderation.models import NameCheck, Word
from moderation.queries.words import Entries, added_entries, filter_with
from moderation.words.filter import LISTS, built_in

BATCH = 1000
REPLACED = Decision("The word filter does not allow the old name.")
REPORTED = "The word filter would now refuse this name."


class Name(NamedTuple):
    author: UUID
    text: str
    is_own: bool = False  # Otherwise they gave it to tables or leagues.


def check_a_batch() -> None:
    added = added_entries()
    lists = hashlib.sha256(repr((_built_in_hash(), added)).encode()).hexdigest()
    check, _ = NameCheck.objects.get_or_create(pk=1)  # Two workers may be first at once.
    if check.lists != lists:
        check = NameCheck(pk=1, lists=lists)
    if check.done:
        return
    rest = User.objects.filter(pk__gt=check.after) if check.after else User.objects.all()
    ids = list(rest.order_by("pk").values_list("pk", flat=True)[:BATCH])
    users = User.objects.filter(pk__in=ids, is_staff=False, merged_into=None, deleting_since=None)
    for name, game_id in _names_by(users).items():
        if filter_with(added).objection_to(name.text, bot=True):
            succeeds(partial(_deal_with, added, name, game_id), f"A name of {name.author}")
    check.after, check.done = ids[-1] if ids else None, len(ids) < BATCH
    check.save()


@cache
def _built_in_hash() -> str:
    return hashlib.sha256(repr([built_in(name) for name in LISTS]).encode()).hexdigest()


def _names_by(users: QuerySet[User]) -> dict[Name, UUID | None]:
    """Each name once, with a table that bears it, if any does."""
    # A locked name is one that staff chose.
    people = users.filter(name_lock_reason="").values_list("pk", "name")
    leagues = League.objects.filter(organiser__in=users).values_list("organiser", "name")
    games = Game.objects.filter(named_by__in=users).values_list("named_by", "name", "pk")
    return {
        **{Name(by, text, is_own=True): None for by, text in people},
        **{Name(by, text): None for by, text in leagues},
        **{Name(by, text): pk for by, text, pk in games},
    }


@transaction.atomic
def _deal_with(added: Entries, name: Name, game_id: UUID | None) -> None:
    user, text = lock_row(User(pk=name.author)), name.text
    if user is None or not (user.name == text if name.is_own else tables.has_given(user, text)):
        return
    if not _is_rude_by_built_in_lists(added, text):
        about = {"user_name": text, "table_name": ""} if name.is_own else {"table_name": text}
        if not user.reports.filter(reporter=None, reason=REPORTED, **about).exists():
            reports.file(user, REPORTED, game=game_id, table_name=about["table_name"])
    elif name.is_own:
        sanctions.rename(user, REPLACED, lock=False)
    else:
        tables.clear_name_by(user, text, REPLACED, game_id)


def _is_rude_by_built_in_lists(added: Entries, name: str) -> bool:
    only_allowed = tuple(entry for entry in added if entry[0] == Word.Kind.ALLOWED)
    return filter_with(only_allowed).objection_to(name) == "rude"
