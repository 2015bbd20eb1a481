"""Makes the game for one of a round's tables."""

from uuid import UUID

from django.db import transaction
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.queries import able_to_return
from games.actions.moves import record_move
from games.actions.tables import Terms, deal_for_league
from games.engine.history import Source
from games.engine.moves import RESIGN
from games.models import Game, NoticeType
from games.notify import notices
from games.notify.channels.webhook import plain
from leagues.actions import webhooks
from leagues.actions.waking import locked
from leagues.models import NAMELESS_LEAGUE, TABLE_TERMS, Entrant, League, Table


@transaction.atomic
def deal(table: Table) -> None:
    """Whoever has gone since the round began resigns, as they would have a moment later."""
    present = _lock_users(table)
    with locked(table.league_id) as league:
        undealt = league.tables.filter(round=table.round, game=None)
        if not undealt.filter(pk=table.pk).exists():
            return
        absent = [entrant for entrant in table.entrants if entrant not in present.values()]
        users = [*present, *(None for _ in absent)]
        game = deal_for_league(_terms(league, len(users)), users, league.pk)
        table.entrants = [present[seat.user] if seat.user else absent.pop() for seat in game.seated]
        table.game = game
        table.save(update_fields=["game", "entrants"])
        _announce(league, game, is_last=not undealt.exists())
        for seat in game.seated:
            if seat.user is None and game.running:
                record_move(game, seat.number, RESIGN, Source.PLAYER)


def _lock_users(table: Table) -> dict[User, int]:
    """Each user who can play, and their entrant. A guest who has logged in plays as the account."""
    entrants = Entrant.objects.filter(pk__in=table.entrants)
    owners: dict[UUID, int] = dict(
        entrants.values_list(Coalesce("user__merged_into", "user"), "pk")
    )
    locking = User.objects.select_for_update(no_key=True).filter(pk__in=owners).order_by("pk")
    users = list(locking)
    if any(user.merged_into_id for user in users):  # They logged in while this waited for the lock.
        return _lock_users(table)
    able = set(able_to_return().filter(pk__in=owners).values_list("pk", flat=True))
    return {user: owners[user.pk] for user in users if user.pk in able}


def _terms(league: League, players: int) -> Terms:
    shared = {name: getattr(league, name) for name in TABLE_TERMS}
    if league.organiser and league.organiser.is_active and league.name != NAMELESS_LEAGUE:
        shared |= {"name": league.name, "named_by": league.organiser}
    return Terms(rules=league.rules_for(players), players=players, **shared)


def _announce(league: League, game: Game, *, is_last: bool) -> None:
    which = f"Round {league.round} of {league.rounds}"
    for seat in game.seated:
        if seat.user_id:
            text = f"{which} has begun in {league.name}. Your cards are dealt."
            notices.tell(seat.user_id, NoticeType.LEAGUE_ROUND, text, game.pk, league.pk)
    if is_last:
        text = f"{which} has begun in the league {plain(league.name)}."
        webhooks.record("league.round_started", league, text)
