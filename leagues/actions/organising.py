"""What a league's organiser does."""

from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.actions import receipts
from accounts.actions.restrictions import check_not_muted
from accounts.actions.users import lock_user
from accounts.models import User
from accounts.queries import current_id
from config.lib import codes
from config.lib.claims import succeeds
from config.lib.refusals import Refusal, invalid
from games.actions.tables import CODE_LENGTH
from games.engine.rules import MIN_PLAYERS
from leagues.actions import endings, people, rounds
from leagues.actions.entering import check_room_for_a_league, check_unfinished
from leagues.actions.waking import locked, wake
from leagues.models import League, Status
from leagues.queries import visible_league


@transaction.atomic
def create(organiser: User, *, play: bool, **terms: Any) -> League:
    """`terms` are columns of `League`, and already checked."""
    check_not_muted(lock_user(organiser))
    check_room_for_a_league(organiser)
    code = codes.unused(League.objects.all(), "invite_code", CODE_LENGTH)
    league = League.objects.create(organiser=organiser, invite_code=code, **terms)
    if play:
        league.entrants.create(user=organiser)
    receipts.keep(league.pk)
    return league


def start(league_id: UUID, user: User) -> None:
    with locked(league_id) as league:
        _check_organiser(league, user, "start the league")
        if league.status in (Status.RUNNING, Status.FINISHED):
            raise Refusal("already_started", "This league has already started.")
        check_unfinished(league)
        people.settle(league)
        if league.entrants.filter(active=True).count() < MIN_PLAYERS:
            raise Refusal("too_few_entrants", "It takes two entrants. Share the league's link.")
        rounds.begin_round(league)
        receipts.keep(league.pk)
    # The league has started whatever happens now, and the sweep deals what this does not.
    succeeds(lambda: rounds.advance(league_id), str(league))


def kick(league_id: UUID, organiser: User, user_id: UUID) -> None:
    with locked(league_id) as league:
        _check_organiser(league, organiser, "remove an entrant")
        user_id = current_id(user_id)
        if user_id == organiser.pk:
            raise invalid("/user", "You cannot remove yourself. Leave instead.", "yourself")
        people.settle(league)
        entrant = league.entrants.filter(user=user_id).first()
        if entrant is None:
            raise invalid("/user", "That user has not entered this league.", "not_seated")
        if not entrant.kicked:
            check_unfinished(league)
            entrant.active, entrant.kicked = False, True
            entrant.save(update_fields=["active", "kicked"])
            wake(league)


def cancel(league_id: UUID, user: User) -> None:
    with locked(league_id) as league:
        _check_organiser(league, user, "cancel the league")
        if league.status != Status.CANCELLED:
            check_unfinished(league)
            endings.cancel(league)


def _check_organiser(league: League, user: User, action: str) -> None:
    if league.organiser_id != user.pk:
        visible_league(league.pk, user)
        raise Refusal("forbidden", f"Only the organiser can {action}.")
