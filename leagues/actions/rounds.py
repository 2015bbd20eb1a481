"""Begins each round once, and deals its tables.

A round begins in one transaction, which stores who sits where. Each table is then dealt in a
transaction of its own, so that moves get their turn and a crash loses one table's work at most.
Early, late and duplicate calls are harmless.
"""

import time
from functools import partial
from random import Random
from uuid import UUID

from accounts.models import Block
from config.lib.claims import succeeds
from games.engine.rules import MIN_PLAYERS
from leagues import pairing
from leagues.actions import endings, people
from leagues.actions.dealing import deal
from leagues.actions.waking import BACKOFF, locked, set_due
from leagues.models import League, Status, Table
from leagues.queries import scores_at, tables_of

# SQLite has one write lock, and a move that waits for it must find it free.
PAUSE_SECONDS = 0.01


def advance(league_id: UUID) -> None:
    """Do all that is due. If a table fails, the league stays due and the sweep comes back."""
    while undealt := _next_tables(league_id):
        dealt = []
        for table in undealt:
            dealt.append(succeeds(partial(deal, table), f"{table} in league {league_id}"))
            time.sleep(PAUSE_SECONDS)
        if not all(dealt):
            return


def _next_tables(league_id: UUID) -> list[Table]:
    with locked(league_id) as league:
        undealt = league.tables.filter(round=league.round, game=None).order_by("number")
        if league.status != Status.RUNNING:
            return []
        if found := list(undealt):
            return found
        people.settle(league)
        active = set(league.entrants.filter(active=True).values_list("pk", flat=True))
        # In the last round a leaver's game too may change who has won.
        stayers = set(league.entrants.filter(kicked=False).values_list("pk", flat=True))
        if _still_playing(league) & (stayers if league.round == league.rounds else active):
            set_due(league, None)
        elif league.round == league.rounds or len(active) < MIN_PLAYERS:
            endings.finish(league)
        else:
            return begin_round(league)
        return []


def _still_playing(league: League) -> set[int]:
    tables = league.tables.filter(round=league.round).values_list("entrants", "places")
    return {one for table in tables for one, place in zip(*table, strict=True) if place is None}


def begin_round(league: League) -> list[Table]:
    """Seat a locked league's active entrants, who are two or more."""
    active = league.entrants.filter(active=True)
    entrant_of = dict(active.values_list("user", "pk"))
    earlier = tables_of(league)
    scores = scores_at(earlier)
    blocks = Block.objects.filter(blocker__in=entrant_of, blocked__in=entrant_of)
    seating = pairing.seat(
        {entrant: scores[entrant].points for entrant in entrant_of.values()},
        league.table_size,
        [table.entrants for table in earlier],
        [
            (entrant_of[one], entrant_of[other])
            for one, other in blocks.values_list("blocker", "blocked")
        ],
        Random(),
    )
    active.update(seated=True)
    league.status, league.round = Status.RUNNING, league.round + 1
    league.save(update_fields=["status", "round"])
    set_due(league, BACKOFF.first)
    return Table.objects.bulk_create(
        Table(
            league=league, round=league.round, number=number, entrants=ids, places=[None] * len(ids)
        )
        for number, ids in enumerate(seating, start=1)
    )
