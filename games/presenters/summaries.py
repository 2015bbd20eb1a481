"""Games, tables and invitations as rows of a list."""

from collections import Counter
from uuid import UUID

from accounts.models import User
from games.clock.stored import clock_of
from games.engine.history import Entry
from games.engine.view import see_entry
from games.models import Game, Invitation, Status
from games.presenters.differences import differences
from games.presenters.views import Json, occupant, table_clock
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
    seats = {seat.number: seat for seat in game.seated}
    places = [seats[number].place if number in seats else None for number in range(game.players)]
    last = (game.snapshot_data or {}).get("last")
    return {
        "id": game.pk,
        "name": game.name or None,
        "series": game.series,
        "status": game.status,
        "version": game.version,
        "revision": game.revision,
        "rule_set": game.rule_set,
        "you": you,
        "turn": game.waiting.bit_length() - 1 if game.status == Status.PLAYING else None,
        "my_turn": you is not None and game.waits_for(you),
        "needs_you": you is not None and game.needs_person(you),
        "deadline": clock_of(game).deadline_of(you) or game.deadline,
        "last_move": see_entry(Entry.from_dict(last), you) if last else None,
        "loser": places.index(game.players) if game.status == Status.FINISHED else None,
        "created_at": game.created_at,
        "active_at": game.active_at,
        "finished_at": game.finished_at,
        "rated": game.rated,
        "void": game.void,
        "unread": unread[game.pk],
        "imported": game.imported,
        "seats": [
            {"seat": number, **occupant(seats.get(number)), "place": place}
            for number, place in enumerate(places)
        ],
    }


def invite_preview(game: Game) -> Json:
    """Anyone with the invite code can see this, so it holds no user id and no card."""
    host = next((seat for seat in game.seated if seat.user_id == game.host_id), None)
    return {
        "id": game.pk,
        "status": game.status,
        "name": game.name or None,
        "rated": game.rated,
        "host_name": host.name if game.host_id and host else None,
        "rule_set": game.rule_set,
        "rules": game.rules.to_dict(),
        "differences": differences(game.rule_set, game.rules, game.players),
        **table_clock(game),
        "pace_seconds": game.pace_seconds,
        "practice": game.practice,
        "players": game.players,
        "open_seats": game.players - len(game.seated) if game.status == Status.LOBBY else 0,
    }


def describe_table(game: Game, user: User | None) -> Json:
    seats = {seat.number: seat for seat in game.seated}
    return {
        **invite_preview(game),
        "open_seats": free_seats(game, user) if game.status == Status.LOBBY else 0,
        "created_at": game.created_at,
        "seats": [
            {
                "seat": number,
                **occupant(seats.get(number), user_ids=user is not None),
                "place": seats[number].place if number in seats else None,
            }
            for number in range(game.players)
        ],
    }


def describe_rematch(table: Game, user: User) -> Json:
    return {
        **invite_preview(table),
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
        "created_at": invitation.created_at,
        "held_until": invitation.held_until,
        "table": invite_preview(invitation.game),
    }
