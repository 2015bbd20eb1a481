"""Games, tables and invitations as rows of a list."""

from collections import Counter
from uuid import UUID

from accounts.models import User
from games.clock.stored import deadline_for
from games.engine.history import Entry
from games.engine.view import see_entry
from games.models import Game, Invitation, Status
from games.presenters.differences import differences
from games.presenters.views import Json, occupant, terms_of
from games.queries.lobby import free_seats, seats_at_rematch
from games.queries.messages import count_unread


def summary(game: Game, user: User, unread: Counter[UUID] | None = None) -> Json:
    """Built from columns and the last move only, so that one damaged game cannot break a list.

    For many games, count `unread` once and pass it. All else here may change only together with
    `revision`, since that is all that a sync compares.
    """
    if unread is None:
        unread = count_unread(user, [game])
    own = game.seat_of(user)
    you = own.number if own else None
    seats = _seats(game, user_ids=True)
    places = [seat["place"] for seat in seats]
    last = (game.stored_snapshot or {}).get("last")
    return {
        "id": game.pk,
        "name": game.name or None,
        "series": game.series,
        "league": game.league,
        "status": game.status,
        "version": game.version,
        "revision": game.revision,
        "rule_set": game.rule_set,
        "you": you,
        "turn": game.waiting.bit_length() - 1 if game.status == Status.PLAYING else None,
        "my_turn": you is not None and game.waits_for(you),
        "needs_you": you is not None and game.needs_person(you),
        "deadline": deadline_for(game, you),
        "last_move": see_entry(Entry.from_dict(last), you) if last else None,
        "loser": places.index(game.players) if game.status == Status.FINISHED else None,
        "created_at": game.created_at,
        "active_at": game.active_at,
        "finished_at": game.finished_at,
        "rated": game.rated,
        "practice": game.practice,
        "void": game.void,
        "abandoned": game.abandoned,
        "unread": unread[game.pk],
        "imported": game.imported,
        "seats": seats,
    }


def invite_preview(game: Game, user_id: UUID | None) -> Json:
    """Anyone with the invite code can see this, so it holds no user id and no card."""
    host = next((seat for seat in game.seated if seat.user_id == game.host_id), None)
    return {
        "id": game.pk,
        "status": game.status,
        "host_name": host.name if game.host_id and host else None,
        "host_bot": bool(game.host_id and host and host.external),
        **terms_of(game),
        "differences": differences(game.rule_set, game.rules, game.players),
        "players": game.players,
        "open_seats": free_seats(game, user_id),
    }


def describe_table(game: Game, user: User | None) -> Json:
    preview = invite_preview(game, user.pk if user else None)
    return preview | {"created_at": game.created_at, "seats": _seats(game, user_ids=bool(user))}


def _seats(game: Game, *, user_ids: bool) -> list[Json]:
    taken = {seat.number: seat for seat in game.seated}
    return [
        {
            "seat": number,
            **occupant(seat, user_ids=user_ids),
            "place": seat and seat.place,
            "stand_in": bool(seat and seat.stand_in),
        }
        for number, seat in enumerate(map(taken.get, range(game.players)))
    ]


def describe_rematch(table: Game, user: User) -> Json:
    return {
        **invite_preview(table, user.pk),
        "open_seats": seats_at_rematch(table, user),
        "seated": table.seat_of(user) is not None,
    }


def describe_invitation(invitation: Invitation) -> Json:
    return {
        "id": invitation.pk,
        "game": invitation.game_id,
        "code": invitation.game.invite_code,
        "sender": invitation.sender_id,
        "sender_name": invitation.sender.name,
        "sender_bot": invitation.sender.is_bot,
        "created_at": invitation.created_at,
        "held_until": invitation.held_until,
        "table": invite_preview(invitation.game, invitation.user_id),
    }
