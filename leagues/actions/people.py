"""What a login, a suspension or a deletion does to a league."""

from functools import partial
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import User
from accounts.queries import able_to_return
from config.lib.claims import succeeds
from leagues.actions import endings
from leagues.actions.waking import locked, wake
from leagues.models import NAMELESS_LEAGUE, Entrant, League, Status

BATCH = 50


def follow_user(user: User, after: UUID | None, *, in_request: bool) -> UUID | None:
    """A `jobs.Step`, which settles each of the user's leagues."""
    own = {*user.entries.values_list("league", flat=True)}
    own.update(user.organised.values_list("pk", flat=True))
    left = sorted(one for one in own if after is None or one > after)
    failed = [one for one in left[:BATCH] if not succeeds(partial(_follow, one), f"League {one}")]
    if failed:
        raise RuntimeError(f"The league {failed[0]} may be damaged. Its error is logged above.")
    return left[BATCH - 1] if left[BATCH:] else None


def _follow(league_id: UUID) -> None:
    with locked(league_id) as league:
        settle(league)
        _settle_organiser(league)
        wake(league)


def settle(league: League) -> None:
    """Bring a locked league's entrants up to date with their accounts.

    Whoever relies on the entrants calls this, as the job for an account may not have come yet.
    """
    for entrant in league.entrants.filter(user__merged_into__isnull=False).select_related("user"):
        _hand_over(league, entrant)
    present = Exists(able_to_return().filter(pk=OuterRef("user")))
    if gone := list(league.entrants.filter(~present, active=True).values_list("pk", flat=True)):
        withdraw(league.entrants.filter(pk__in=gone))


def withdraw(entrants: QuerySet[Entrant]) -> None:
    """Those who were never seated leave no row in the standings."""
    entrants.filter(seated=False, kicked=False).delete()
    entrants.update(active=False)


def _hand_over(league: League, guest: Entrant) -> None:
    """If the guest and the account have both played, each keeps its row, and the account plays on.

    Adding the rows up would give one person two games in a round.
    """
    assert guest.user is not None
    account_id = guest.user.merged_into_id
    own = league.entrants.filter(user=account_id).first()
    both = [guest, own] if own else [guest]
    kept = own if own and (own.seated or not guest.seated) else guest
    kicked = any(one.kicked for one in both)
    active = any(one.active for one in both) and not kicked
    for other in both:
        if other is not kept:
            league.entrants.filter(pk=other.pk).update(kicked=False)
            withdraw(league.entrants.filter(pk=other.pk))
    league.entrants.filter(pk=kept.pk).update(user=account_id, active=active, kicked=kicked)


def clear_name(organiser: User, name: str) -> None:
    organiser.organised.filter(name=name).update(name=NAMELESS_LEAGUE)


def _settle_organiser(league: League) -> None:
    """A league runs on without its organiser, but nobody else could start it."""
    if league.organiser and league.organiser.merged_into:
        league.organiser = league.organiser.merged_into
    if league.organiser and not league.organiser.is_active:
        league.name = NAMELESS_LEAGUE  # They wrote the name, so it goes as their tables' names do.
    league.save(update_fields=["organiser", "name"])
    if league.status == Status.OPEN and not able_to_return().filter(organised=league).exists():
        endings.cancel(league)
