"""Joining, leaving and starting a table."""

from datetime import datetime
from uuid import UUID

from accounts.actions import receipts
from accounts.models import User
from accounts.queries import current_id
from config.lib.refusals import Refusal, invalid
from games.actions.changes import locked, save_change
from games.actions.seating import check_room_for_a_game, reseat
from games.engine.rule_sets import house_rules
from games.engine.rules import MIN_PLAYERS
from games.models import Game, Seat, Status
from games.queries.access import check_visible, is_kept_from, own_seat
from games.queries.invitations import invitations_of
from games.queries.lobby import check_lobby, free_seats, would_shut_out


def join(game_id: UUID, user: User, *, invited: bool) -> Game:
    """Take a seat. `invited` is true for a user with the invite code, or joining a rematch."""
    with locked(game_id, user=user) as game:
        if not invited and not invitations_of(user).filter(game=game).exists():
            check_visible(game, user)
        if game.status != Status.CANCELLED and game.seat_of(user):
            return game
        if game.kicked.contains(user):
            raise Refusal("forbidden", "The host removed you from this table.")
        if game.dealt and not game.started_early:
            raise Refusal("table_full", "Every seat at this table is taken.")
        check_lobby(game)
        # All get the same answer, so that nobody can tell a block from a held seat.
        if free_seats(game, user.pk) < 1 or is_kept_from(game, user) or would_shut_out(game, user):
            raise Refusal("table_full", "The seats that are left are kept for other people.")
        check_room_for_a_game(user)
        if any(one.user_id == user.pk for one in game.invited):
            game.invitations.filter(user=user).delete()
            del game.invited
        reseat(game, [*game.seated, Seat(user=user)])
    return game


def start(game_id: UUID, user: User, fill_with: str | None) -> Game:
    with locked(game_id) as game:
        _check_host(game, user, "start the game")
        check_lobby(game)
        seats = game.seated[:]
        if fill_with and game.rated:
            raise invalid("/fill_with", "A rated game takes no bots.", "not_allowed")
        if fill_with:
            seats += [Seat(bot=fill_with) for _ in range(game.players - len(seats))]
        elif game.position:
            raise invalid(
                "/fill_with", "A position needs every seat filled. Name a bot level.", "required"
            )
        elif len(seats) < MIN_PLAYERS:
            raise invalid(
                "/fill_with", "Nobody else is here yet. Wait, or name a bot level.", "required"
            )
        game.players, game.started_early = len(seats), True
        if game.rated:  # A rated game uses the standard rules, whose packs depend on the players.
            game.rules = house_rules(game.rule_set, game.players)
            game.options = game.rules.to_brief_dict()
        reseat(game, seats, "players", "started_early", "options")
        receipts.keep(game.pk)
    return game


def leave(game_id: UUID, user: User) -> None:
    with locked(game_id) as game:
        seat = own_seat(game, user)
        check_lobby(game)
        vacate(game, seat)
        receipts.keep()


def kick(game_id: UUID, host: User, user_id: UUID) -> Game:
    with locked(game_id) as game:
        _check_host(game, host, "remove a player")
        check_lobby(game)
        user_id = current_id(user_id)
        if user_id == host.pk:
            raise invalid(
                "/user", "You cannot remove yourself. Leave, to cancel the table.", "yourself"
            )
        seat = next((seat for seat in game.seated if seat.owner_id == user_id), None)
        if seat:
            game.kicked.add(User.objects.get(pk=user_id))
            vacate(game, seat)
        elif not game.kicked.filter(pk=user_id).exists():
            raise invalid("/user", "That user is not at this table.", "not_seated")
    return game


def vacate(game: Game, seat: Seat) -> None:
    """Remove a person from a locked lobby. Cancel it if they are its host or its last person."""
    if seat.user_id == game.host_id or len(game.seated) == 1:
        cancel(game)
    else:
        reseat(game, [other for other in game.seated if other is not seat])


def expire(game: Game, now: datetime) -> None:
    """Close a locked lobby whose time is up, or free the seats that have lapsed."""
    del game.seated  # Reread the seats: quick match extends `lapses_at` without a new revision.
    staying = [seat for seat in game.seated if not seat.has_lapsed(now)]
    if staying and game.lobby_closes > now:
        reseat(game, staying)
    else:
        cancel(game)


def cancel(game: Game) -> None:
    game.status = Status.CANCELLED
    game.invitations.all().delete()
    save_change(game, "status")


def _check_host(game: Game, user: User, action: str) -> None:
    check_visible(game, user)
    if game.host_id != user.pk:
        raise Refusal("forbidden", f"Only the host can {action}.")
