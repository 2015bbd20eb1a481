"""Leagues as JSON."""

from typing import Any
from uuid import UUID

from accounts.models import User
from accounts.names import NAMELESS
from config.lib.links import link_to
from games.presenters.differences import differences
from games.presenters.views import Json
from leagues.models import TABLE_TERMS, League
from leagues.queries import Standing, standings_of, tables_of
from leagues.scoring import POINT


def preview(league: League) -> Json:
    """Anyone with the code can see this, so it holds no user id. It needs `with_counts`."""
    rules = league.rules_for(league.table_size)
    return {
        "id": league.pk,
        "name": league.name,
        "status": league.status,
        "organiser_name": league.organiser.name if league.organiser else None,
        "entrants": vars(league)["active_entrants"] or 0,
        "round": league.round,
        "rounds": league.rounds,
        "table_size": league.table_size,
        **{name: getattr(league, name) for name in TABLE_TERMS},
        "clock": league.clock or None,
        "rules": rules.to_dict(),
        "differences": differences(league.rule_set, rules, league.table_size),
    }


def summary(league: League) -> Json:
    return preview(league) | {
        "organiser": league.organiser_id,
        "invite_code": league.invite_code,
        "invite_url": link_to(f"/league/{league.invite_code}"),
        "created_at": league.created_at,
    }


def describe_league(league: League) -> Json:
    tables = tables_of(league)
    standings = standings_of(league, tables)
    user_of = {row.entrant.pk: _id_of(row.entrant.user) for row in standings}
    return summary(league) | {
        "standings": [_describe_standing(row) for row in standings],
        "tables": [_describe_table(table, user_of) for table in tables],
    }


def _describe_table(table: Any, user_of: dict[int, UUID | None]) -> Json:
    seats = zip(table.entrants, table.places, strict=True)
    place_of = {user: place for entrant, place in seats if (user := user_of[entrant])}
    firsts = (user for user, place in place_of.items() if place == 1 and not table.abandoned)
    return {
        "round": table.round,
        "game": table.game,
        "status": table.status,
        "users": list(place_of),
        "still_in": [user for user, place in place_of.items() if place is None],
        "winner": next(firsts, None),
    }


def _describe_standing(standing: Standing) -> Json:
    rank, entrant, score = standing
    return {
        "rank": rank,
        "user": _id_of(entrant.user),
        "name": entrant.user.name if entrant.user else NAMELESS,
        "bot": bool(entrant.user and entrant.user.is_bot),
        "active": entrant.active,
        "games": score.games,
        "points": score.points / POINT,
        "opponents_points": score.opponents_points / POINT,
        "wins": score.wins,
        "losses": score.losses,
    }


def _id_of(user: User | None) -> UUID | None:
    return user.pk if user and not user.deleting_since else None
