"""What a stored push has to tell, read from the game as it is when the push is sent."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import User
from games.clock.stored import clock_of
from games.limits import SLOW_TURN_SECONDS
from games.models import Cause, Game, Notice, PushType, Seat, Status
from games.notify import wording
from games.notify.wording import Words
from games.queries.access import find_game
from games.queries.invitations import invitations_of
from games.queries.messages import unread_by

EXPIRES_AFTER = timedelta(days=1)  # For what has no deadline of its own.
TEST_EXPIRES_AFTER = timedelta(minutes=10)
LONGEST_TEXT = 300  # A push service takes 4 kB, and a notice may be longer.
_LONGEST_TTL = 28 * 86400  # Services refuse more, and a holiday can put a deadline further off.


class News(NamedTuple):
    type: PushType
    game: Game | None
    expires: datetime
    words: Words
    # The server is about to move for the player, but another's match may yet leave it to them.
    undecided: bool = False
    notice: Notice | None = None

    @property
    def is_urgent(self) -> bool:
        """Whether it cannot wait for the end of quiet hours."""
        if self.game:
            return self.game.turn_seconds < SLOW_TURN_SECONDS
        return self.type == PushType.TEST

    @property
    def title(self) -> str:
        return (self.game and self.game.name) or wording.TITLE

    @property
    def data(self) -> dict[str, str]:
        about = (
            {"game": str(self.game.pk), "revision": str(self.game.revision)} if self.game else {}
        )
        return {"type": self.type.value, **about}

    @property
    def key(self) -> str:
        """Pushes with the same key replace each other. Web Push allows 32 characters."""
        if self.game is None and self.notice:
            return f"n{self.notice.pk:031}"  # Each has something of its own to say.
        if self.game is None:
            return self.type.ljust(8, "_")  # Apple wants a length that base64 could have.
        # Talk must not replace the news of a turn.
        return f"m{self.game.pk.hex[1:]}" if self.type == PushType.MESSAGE else self.game.pk.hex

    @property
    def seconds_left(self) -> int:
        return min(max(int((self.expires - timezone.now()).total_seconds()), 0), _LONGEST_TTL)


def news_of(cause: Cause, user: User) -> News | None:
    """None if the push no longer applies."""
    news = _news_of(cause, user)
    return news if news and news.expires > timezone.now() else None


def _news_of(cause: Cause, user: User) -> News | None:
    game, type = cause.game, PushType(cause.type)
    if cause.notice:
        return _notice(cause.notice)
    if game is None:
        return News(
            type, None, timezone.now() + TEST_EXPIRES_AFTER, Words(None, (wording.TEXTS[type],))
        )
    if type == PushType.INVITED:
        return _invitation(game, user)
    if type == PushType.MESSAGE:
        return _message(game, user)
    if (seat := game.seat_of(user)) is None:
        return None
    return _result(game, seat) if type == PushType.FINISHED else _turn(game, seat, type)


def _notice(notice: Notice) -> News | None:
    if notice.read:
        return None
    game = find_game(notice.game) if notice.game else None
    words = Words(None, (notice.text[:LONGEST_TEXT] + ("…" if notice.text[LONGEST_TEXT:] else ""),))
    return News(PushType.NOTICE, game, notice.at + EXPIRES_AFTER, words, notice=notice)


def _invitation(game: Game, user: User) -> News | None:
    invitation = invitations_of(user).filter(game=game).first()
    if invitation is None or game.status != Status.LOBBY or game.kicked.contains(user):
        return None
    words = Words("push_invited", (invitation.sender.label,))
    return News(PushType.INVITED, game, game.lobby_closes, words)


def _message(game: Game, user: User) -> News | None:
    unread = unread_by(user.pk).filter(game=game)
    if (latest := unread.select_related("user").order_by("number").last()) is None:
        return None
    words = Words("push_message", (latest.user.label,))
    return News(PushType.MESSAGE, game, latest.at + EXPIRES_AFTER, words)


def _result(game: Game, seat: Seat) -> News | None:
    if game.finished_at is None:
        return None
    words = Words("push_finished", (str(seat.place), str(game.players)))
    return News(PushType.FINISHED, game, game.finished_at + EXPIRES_AFTER, words)


def _turn(game: Game, seat: Seat, type: PushType) -> News | None:
    if (deadline := clock_of(game).deadline_of(seat.number)) is None:
        return None
    words = wording.of_turn(game, seat, type)
    return News(type, game, deadline, words, undecided=not game.needs_person(seat.number))
