"""The two ways in which a locked league ends. Games that are running go on."""

from uuid import UUID

from accounts.queries import able_to_return
from games.models import NoticeType
from games.notify import notices
from games.notify.channels.webhook import plain
from leagues.actions import webhooks
from leagues.actions.waking import set_due
from leagues.models import League, Status
from leagues.queries import Standing, standings_of, tables_of

NAMED_WINNERS = 3


def finish(league: League) -> None:
    standings = _end(league, Status.FINISHED)
    winners = [row.entrant.label for row in standings if row.rank == 1]
    text = f"{league.name} is over. {_won_by(winners)}"
    texts = {league.organiser_id: text}
    for rank, entrant, _ in standings:
        if not entrant.kicked:
            texts[entrant.user_id] = f"{text} Your rank: {rank} of {len(standings)}."
    _tell(league, texts)
    text = f"The league {plain(league.name)} is over. {_won_by([*map(plain, winners)])}"
    webhooks.record("league.finished", league, text)


def cancel(league: League) -> None:
    standings = _end(league, Status.CANCELLED)
    entered = {row.entrant.user_id for row in standings if not row.entrant.kicked}
    _tell(league, dict.fromkeys(entered - {league.organiser_id}, f"{league.name} was cancelled."))


def _end(league: League, status: Status) -> list[Standing]:
    league.status = status
    league.save(update_fields=["status"])
    league.tables.filter(game=None).delete()
    set_due(league, None)
    return standings_of(league, tables_of(league))


def _won_by(winners: list[str]) -> str:
    if len(winners) > NAMED_WINNERS:
        return f"{len(winners)} entrants share first place."
    return f"It was won by {' and '.join(winners)}."


def _tell(league: League, texts: dict[UUID | None, str]) -> None:
    present = able_to_return().filter(pk__in=[user_id for user_id in texts if user_id])
    for user_id in present.values_list("pk", flat=True):
        notices.tell(user_id, NoticeType.LEAGUE_FINISHED, texts[user_id], league=league.pk)
