"""Reads. A league that the caller may not see is answered as if it did not exist."""

from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery

from accounts.models import User
from config.lib.codes import as_typed
from config.lib.refusals import Refusal
from leagues.models import Entrant, League
from leagues.scoring import Result, Score, scores


class Standing(NamedTuple):
    rank: int
    entrant: Entrant
    score: Score


def no_such_league() -> Refusal:
    return Refusal("not_found", "There is no such league, or it is not open to you.")


def leagues_of(user: User) -> QuerySet[League]:
    entered = user.entries.filter(kicked=False).values("league")
    return League.objects.filter(pk__in=entered.union(user.organised.values("pk"), all=True))


def with_counts(leagues: QuerySet[League]) -> QuerySet[League]:
    """Adds what a league's summary shows."""
    active = Entrant.objects.filter(league=OuterRef("pk"), active=True).values("league")
    counted = Subquery(active.annotate(count=Count("pk")).values("count"))
    return leagues.select_related("organiser").annotate(active_entrants=counted)


def visible_league(league_id: UUID, user: User) -> League:
    if league := with_counts(leagues_of(user)).filter(pk=league_id).first():
        return league
    raise no_such_league()


def invited_league(code: str) -> League:
    if league := with_counts(League.objects.filter(invite_code=as_typed(code))).first():
        return league
    raise Refusal("not_found", "No league has this invite code. Check it for typing mistakes.")


def listed_entrants(league: League) -> QuerySet[Entrant]:
    """Someone who was removed before any game has a row only to keep them out."""
    return league.entrants.filter(Q(active=True) | Q(seated=True))


def tables_of(league: League) -> list[Any]:
    """Those that are dealt, in order."""
    dealt = league.tables.filter(game__isnull=False).annotate(status=F("game__status"))
    columns = "round", "game", "status", "entrants", "places", "abandoned"
    return list(dealt.order_by("round", "number").values_list(*columns, named=True))


def scores_at(tables: list[Any]) -> dict[int, Score]:
    return scores(Result(table.entrants, table.places) for table in tables if not table.abandoned)


def standings_of(league: League, tables: list[Any]) -> list[Standing]:
    """Equals share a rank, and are listed in the order of their joining."""
    score_of = scores_at(tables)
    entrants = listed_entrants(league).select_related("user")
    standings: list[Standing] = []
    for entrant in sorted(entrants, key=lambda one: (score_of[one.pk].order, one.pk)):
        score = score_of[entrant.pk]
        tied = standings and standings[-1].score.order == score.order
        standings.append(
            Standing(standings[-1].rank if tied else len(standings) + 1, entrant, score)
        )
    return standings
