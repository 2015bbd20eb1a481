"""What staff can do to a game."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import User
from config.lib.refusals import Refusal, invalid
from games.actions import lobby, table_names
from games.actions.changes import locked
from games.actions.deadlines import move_deadlines
from games.actions.moves import record_move
from games.clock.stored import clock_of
from games.engine.history import Source
from games.engine.moves import RESIGN
from games.models import Game, Status
from games.queries.replays import past_snapshots
from leagues.actions import people
from moderation.actions.decisions import Decision
from moderation.models import Action

MAX_HOURS = 30 * 24


@transaction.atomic
def clear_name(game_id: UUID, decision: Decision) -> None:
    named = Game.objects.select_related("named_by").exclude(name="", named_by=None)
    game = named.filter(pk=game_id).first()
    if game is None:
        raise Refusal("not_found", "That table has no name.")
    if game.named_by:
        clear_name_by(game.named_by, game.name, decision, game.pk)
    else:
        table_names.clear_name(game.pk)
        decision.record(Action.Kind.CLEAR_TABLE_NAME, game=game.pk, former_name=game.name)


@transaction.atomic
def clear_name_by(author: User, name: str, decision: Decision, game_id: UUID | None = None) -> None:
    """Rematches and leagues copy a name, so it goes from all that its author gave it to."""
    author = decision.lock(author)
    if not has_given(author, name):
        raise Refusal("not_found", "They have no table or league with that name.")
    # The oldest comes first, as a game is locked before its rematch.
    alike = author.named_tables.filter(name=name).order_by("created_at")
    for each in alike.values_list("pk", flat=True):
        table_names.clear_name(each)
    people.clear_name(author, name)
    what = "table" if game_id else "league"
    decision.tell(author.pk, f"Staff have removed the name of your {what}.", game_id)
    decision.record(Action.Kind.CLEAR_TABLE_NAME, author, game=game_id, former_name=name)


def has_given(user: User, name: str) -> bool:
    return any(rows.filter(name=name).exists() for rows in (user.named_tables, user.organised))


def extend_clock(game_id: UUID, decision: Decision, hours: int) -> None:
    """Give everyone whom the game waits for more time for this turn."""
    if not 1 <= hours <= MAX_HOURS:
        raise invalid("/hours", f"Give 1 to {MAX_HOURS} hours.")
    with locked(game_id) as game:
        if not game.running:
            raise Refusal("forbidden", "That game is not running.")
        move_deadlines(game, clock_of(game).extended(timedelta(hours=hours)))
        _tell_the_table(game, decision, "Staff have given this turn more time.")
        decision.record(Action.Kind.EXTEND_CLOCK, game=game.pk, until=game.deadline)


def void(game_id: UUID, decision: Decision) -> None:
    """End a game so that it counts for nothing, or cancel a lobby."""
    with locked(game_id) as game:
        if game.status == Status.LOBBY:
            lobby.cancel(game)
        elif game.running:
            _rebuild_if_damaged(game)
        else:
            raise Refusal("forbidden", "That game is already over.")
        game.abandoned = game.running
        while game.running:
            record_move(game, game.snapshot.state.still_in[0], RESIGN, Source.STAFF)
        _tell_the_table(game, decision, "Staff have ended this game, and it does not count.")
        decision.record(Action.Kind.VOID, game=game.pk)


def _rebuild_if_damaged(game: Game) -> None:
    """The log gives the snapshot again, and a game that is ending needs no seat's own time."""
    try:
        _ = game.snapshot, clock_of(game)
    except (LookupError, TypeError, ValueError):
        [(snapshot, _revision)] = past_snapshots(game, game.version, game.version)
        game.set_snapshot(snapshot)
        game.seat_clocks = None


def _tell_the_table(game: Game, decision: Decision, what: str) -> None:
    for user_id in {seat.owner_id for seat in game.seated if seat.owner_id}:
        decision.tell(user_id, what, game.pk)
