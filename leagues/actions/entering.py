"""Joining and leaving a league."""

from uuid import UUID

from django.db.models import Q

from accounts.actions import receipts
from accounts.models import User
from config.lib.refusals import Refusal
from games.actions.seating import check_not_a_bot
from leagues.actions import people
from leagues.actions.waking import locked, wake
from leagues.limits import MAX_ENTRANTS, MAX_OPEN_LEAGUES
from leagues.models import League, Status
from leagues.queries import leagues_of, listed_entrants, visible_league


def join(league_id: UUID, user: User) -> None:
    """Enter from the next round, for the first time or again."""
    with locked(league_id, user=user) as league:
        people.settle(league)
        entrant = league.entrants.filter(user=user).first()
        if entrant and entrant.active and league.status != Status.CANCELLED:
            return
        if entrant and entrant.kicked:
            raise Refusal("forbidden", "The organiser removed you from this league.")
        check_unfinished(league)
        if league.rated:
            check_not_a_bot(user)
        if entrant is None and listed_entrants(league).count() >= MAX_ENTRANTS:
            raise Refusal("table_full", f"This league has its {MAX_ENTRANTS} entrants.")
        if league.organiser_id != user.pk:
            check_room_for_a_league(user)
        league.entrants.update_or_create(user=user, defaults={"active": True})


def leave(league_id: UUID, user: User) -> None:
    with locked(league_id) as league:
        visible_league(league_id, user)
        check_unfinished(league)
        people.withdraw(league.entrants.filter(user=user))
        wake(league)
        receipts.keep()


def check_unfinished(league: League) -> None:
    if league.status == Status.CANCELLED:
        raise Refusal("cancelled", "This league was cancelled.")
    if league.status == Status.FINISHED:
        raise Refusal("game_over", "This league is over.")


def check_room_for_a_league(user: User) -> None:
    """The user must be locked."""
    involved = Q(organiser=user) | Q(pk__in=user.entries.filter(active=True).values("league"))
    unfinished = leagues_of(user).filter(involved, status__in=Status.unfinished())
    if unfinished.count() >= MAX_OPEN_LEAGUES:
        raise Refusal(
            "rate_limited",
            f"You have {MAX_OPEN_LEAGUES} unfinished leagues. Leave or cancel one first.",
            retry_after=3600,
        )
