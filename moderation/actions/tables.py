"""What staff can do to a game."""

from datetime import timedelta
from uuid import UUID

from django.db import transaction

from accounts.models import User
from config.lib.refusals import Refusal, invalid
from games.actions import lobby, table_names
from games.actions.changes import locked, save_change
from games.actions.moves import record_move
from games.clock.stored import CLOCK_FIELDS, clock_of, set_clock
from games.engine.history import Source
from games.engine.moves import RESIGN
from games.models import Game, Status
from games.notify import outbox
from leagues.actions import people
from moderation.actions.decisions import Decision
from moderation.models import Action

MAX_HOURS = 30 * 24


@transaction.atomic
def clear_name(game_id: UUID, decision: Decision) -> None:
    """A rematch copies the name, so it goes from every table that its author gave it to."""
    named = Game.objects.select_related("named_by").exclude(name="", named_by=None)
    game = named.filter(pk=game_id).first()
    if game is None:
        raise Refusal("not_found", "That table has no name.")
    author = game.named_by and decision.lock(game.named_by)
    alike = (
        author.named_tables.filter(name=game.name) if author else Game.objects.filter(pk=game_id)
    )
    # The oldest comes first, as a game is locked before its rematch.
    for each in alike.order_by("created_at").values_list("pk", flat=True):
        table_names.clear_name(each)
    if author:
        people.clear_name(author, game.name)  # A league would give it to its next tables.
        decision.tell(author.pk, "Staff have removed the name of your table.", game.pk)
    decision.record(Action.Kind.CLEAR_TABLE_NAME, author, game=game.pk, former_name=game.name)


@transaction.atomic
def clear_leagues_name(organiser: User, name: str, decision: Decision) -> None:
    author = decision.lock(organiser)
    if not people.clear_name(author, name):
        raise Refusal("not_found", "They have no league with that name.")
    decision.tell(author.pk, "Staff have removed the name of your league.")
    decision.record(Action.Kind.CLEAR_TABLE_NAME, author, former_name=name)


def extend_clock(game_id: UUID, decision: Decision, hours: int) -> None:
    """Give everyone whom the game waits for more time for this turn."""
    if not 1 <= hours <= MAX_HOURS:
        raise invalid("/hours", f"Give 1 to {MAX_HOURS} hours.")
    with locked(game_id) as game:
        if not game.running:
            raise Refusal("forbidden", "That game is not running.")
        set_clock(game, clock_of(game).extended(timedelta(hours=hours)))
        outbox.move_reminders(game)
        save_change(game, *CLOCK_FIELDS, activity=False)
        _tell_the_table(game, decision, "Staff have given this turn more time.")
        decision.record(Action.Kind.EXTEND_CLOCK, game=game.pk, until=game.deadline)


def void(game_id: UUID, decision: Decision) -> None:
    """End a game so that it counts for nothing, or cancel a lobby."""
    with locked(game_id) as game:
        if game.status == Status.LOBBY:
            lobby.cancel(game)
        elif not game.running:
            raise Refusal("forbidden", "That game is already over.")
        game.abandoned = game.running
        while game.running:
            record_move(game, game.snapshot.state.still_in[0], RESIGN, Source.STAFF)
        _tell_the_table(game, decision, "Staff have ended this game, and it does not count.")
        decision.record(Action.Kind.VOID, game=game.pk)


def _tell_the_table(game: Game, decision: Decision, what: str) -> None:
    for user_id in {seat.owner_id for seat in game.seated if seat.owner_id}:
        decision.tell(user_id, what, game.pk)
