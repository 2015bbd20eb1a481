"""Checks the names that are already stored, a batch at a time, whenever the lists have changed.

A name that the built-in lists find rude is replaced. Any other that would now be refused is
reported, so that a careless word from staff renames nobody.
"""

import hashlib
from functools import cache, partial
from uuid import UUID

from django.db import transaction

from accounts.actions.users import lock_row
from accounts.models import User
from config.lib.claims import succeeds
from games.models import Game
from leagues.actions.people import clear_name
from leagues.models import League
from moderation.actions import reports, sanctions, tables
from moderation.actions.decisions import Decision
from moderation.models import Action, NameCheck, Word
from moderation.queries.words import Entries, added_entries, filter_with
from moderation.words.filter import LISTS, built_in

BATCH = 1000
REPLACED = Decision("The word filter does not allow the old name.")
REPORTED = "The word filter would now refuse this name."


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
    named = Game.objects.filter(named_by__in=users)
    # A locked name is one that staff chose.
    people = users.filter(name_lock_reason="").values_list("pk", "name")
    found: dict[tuple[UUID, str, bool], UUID | None] = {(*row, False): None for row in people}
    found |= {(by, name, True): pk for by, name, pk in named.values_list("named_by", "name", "pk")}
    for (user_id, name, _), game_id in found.items():
        if user_id and filter_with(added).objection_to(name, bot=True):
            succeeds(partial(_deal_with, added, user_id, name, game_id), f"A name of {user_id}")
    for league in League.objects.filter(organiser__in=users).only("organiser", "name"):
        if filter_with(added).objection_to(league.name, bot=True):
            succeeds(partial(_deal_with_league, added, league), f"The name of {league}")
    check.after, check.done = ids[-1] if ids else None, len(ids) < BATCH
    check.save()


@cache
def _built_in_hash() -> str:
    return hashlib.sha256(repr([built_in(name) for name in LISTS]).encode()).hexdigest()


@transaction.atomic
def _deal_with(added: Entries, user_id: UUID, name: str, game_id: UUID | None) -> None:
    user = lock_row(User(pk=user_id))
    if user is None or not (user.named_tables.filter(pk=game_id) if game_id else user.name == name):
        return
    if not _is_rude_by_built_in_lists(added, name):
        where = {"table_name": name} if game_id else {"user_name": name, "game": None}
        if not user.reports.filter(reporter=None, reason=REPORTED, **where).exists():
            reports.file(user, REPORTED, game=game_id, table_name=name if game_id else "")
    elif game_id:
        tables.clear_name(game_id, REPLACED)
    else:
        sanctions.rename(user, REPLACED, lock=False)


@transaction.atomic
def _deal_with_league(added: Entries, league: League) -> None:
    user, name = lock_row(User(pk=league.organiser_id)), league.name
    if user is None:
        return
    if not _is_rude_by_built_in_lists(added, name):
        if not user.reports.filter(reporter=None, reason=REPORTED, table_name=name).exists():
            reports.file(user, REPORTED, game=None, table_name=name)
    elif clear_name(user, name):
        REPLACED.tell(user.pk, "Staff have removed the name of your league.")
        REPLACED.record(Action.Kind.CLEAR_TABLE_NAME, user, former_name=name)


def _is_rude_by_built_in_lists(added: Entries, name: str) -> bool:
    only_allowed = tuple(entry for entry in added if entry[0] == Word.Kind.ALLOWED)
    return filter_with(only_allowed).objection_to(name) == "rude"
