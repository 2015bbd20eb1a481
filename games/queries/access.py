"""Who may see a game. One that the caller may not see is answered as if it did not exist."""

import hmac
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Self
from uuid import UUID

from accounts.models import User
from accounts.queries import blocked_either_way
from config.lib.codes import as_typed
from config.lib.db.compiled import Lookup
from config.lib.refusals import Refusal, check_at_most
from games.models import Game, Seat, Status
from games.signals import watching_league

_by_id = Lookup(Game.objects.all, "id")  # A move that the server makes starts here.


@dataclass(frozen=True, slots=True)
class Viewer:
    seat: int | None  # None for a spectator
    own: bool = True  # False when a replay looks through someone else's seat
    reveal: bool = False  # Shows every secret, so it is only for a finished game.
    user_ids: bool = True  # False for a visitor, and for someone who came by a share link.

    @classmethod
    def of(cls, game: Game, user: User | None) -> Self:
        if user is None:
            return cls(None, user_ids=False)
        seat = game.seat_of(user)
        return cls(seat.number if seat else None)


def no_such_game() -> Refusal:
    return Refusal("not_found", "There is no such game, or it is not open to you.")


def find_game(game_id: UUID) -> Game | None:
    """Find a game without checking who is asking."""
    return _by_id.first(game_id)


@contextmanager
def unless_deleted(game: Game) -> Iterator[None]:
    """Read a game's seats or log within this, unless it is locked.

    An import can be deleted between two reads, and whatever was made of the rest is then wrong.
    """
    try:
        yield
    finally:
        if game.imported and not Game.objects.filter(pk=game.pk).exists():
            raise no_such_game()


def visible_game(game_id: UUID, user: User | None) -> Game:
    """A visitor, who is no user, may see a public game."""
    game = find_game(game_id)
    if user is None:
        if game is None or not game.public:
            raise Refusal(
                "not_authenticated",
                "Only a public game needs no token. Send `Authorization: Bearer TOKEN`; "
                "POST /api/v1/auth/guest gives one.",
            )
        return game
    if game is None:
        raise no_such_game()
    check_visible(game, user)
    return game


def shared_game(game_id: UUID, user: User | None, key: str) -> tuple[Game, Viewer]:
    """A game for a caller who may have a share key, a token or both, and how they see it."""
    game = find_game(game_id)
    if game is None:
        raise no_such_game()
    if _is_share_key(game, key) and not (user and belongs_to(game, user)):
        return game, Viewer(None, user_ids=False)
    if user is None:
        raise no_such_game()
    check_visible(game, user)
    return game, Viewer.of(game, user)


def _is_share_key(game: Game, key: str) -> bool:
    return bool(game.share_key) and hmac.compare_digest(game.share_key.encode(), key.encode())


def belongs_to(game: Game, user: User) -> bool:
    return game.host_id == user.pk if game.imported else game.seat_of(user) is not None


def invited_game(code: str) -> Game:
    code = as_typed(code)
    game = Game.objects.filter(invite_code=code).first()
    if game is None:
        raise Refusal("not_found", "No table has this invite code. Check it for typing mistakes.")
    return game


def check_visible(game: Game, user: User) -> None:
    if belongs_to(game, user) or _follows_its_league(game, user):
        return
    if not game.public or is_kept_from(game, user):
        raise no_such_game()


def _follows_its_league(game: Game, user: User) -> bool:
    if game.league is None:
        return False
    return any(yes for _, yes in watching_league.send(Game, league_id=game.league, user=user))


def is_kept_from(game: Game, user: User) -> bool:
    """Whether a block stands between the user and anyone at a table that is open to strangers."""
    if not (game.public or game.quick):
        return False
    return not blocked_either_way(user).isdisjoint(seat.user_id for seat in game.seated)


def check_own(game: Game, user: User) -> None:
    """Refuse anyone but the game's players, or the user who imported it."""
    if not belongs_to(game, user):
        check_visible(game, user)
        raise Refusal("forbidden", "Only a player of this game may do this.")


def own_seat(game: Game, user: User) -> Seat:
    if seat := game.seat_of(user):
        return seat
    check_visible(game, user)
    raise Refusal("forbidden", "You are watching this game, not playing in it.")


def check_not_cancelled(game: Game) -> None:
    if game.status == Status.CANCELLED:
        raise Refusal("cancelled", "This table was cancelled.")


def check_dealt(game: Game) -> None:
    check_not_cancelled(game)
    if game.status == Status.LOBBY:
        raise Refusal("not_started", "The cards are dealt when the table is full.")


def check_finished(game: Game, what: str) -> None:
    if game.status != Status.FINISHED:
        raise Refusal("not_finished", f"{what} is only for a finished game.")


def check_seat(game: Game, seat: int, pointer: str = "/seat") -> None:
    check_at_most(pointer, seat, game.players - 1, f"The game has seats 0 to {game.players - 1}.")
