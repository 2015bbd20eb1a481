"""Talk at a table. It makes no revision, and leaves the game's place in the lists alone."""

from uuid import UUID

from accounts.actions import receipts
from accounts.actions.restrictions import check_not_muted
from accounts.models import User
from config.lib.refusals import Refusal, invalid
from games import limits
from games.actions.changes import locked
from games.models import Game, Message, Seat
from games.news import announce
from games.notify import outbox
from games.queries.access import check_not_cancelled, own_seat
from games.signals import message_proposed


def send_message(game_id: UUID, user: User, *, text: str = "", emote: str = "") -> Message:
    masked = text and _masked(text)
    # The user is locked so that no message is left behind by a deletion or a merge.
    with locked(game_id, user=user) as game:
        seat = own_seat(game, user)
        _check_may_send(game, user, text)
        game.last_message += 1
        game.save(update_fields=["last_message"])
        game.seats.filter(user__isnull=False, behind=False).update(behind=True)
        if seat.last_read == game.last_message - 1:
            _store_last_read(game, seat, game.last_message)  # This spares lists a count.
        message = game.messages.create(
            number=game.last_message,
            user=user,
            text=masked,
            unmasked="" if masked == text else text,
            emote=emote,
            version=game.version,
        )
        receipts.keep(message.number)
        outbox.record_message(message)
        people = [taken.user_id for taken in game.seated if taken.user_id]
        announce.after_commit(announce.MessageSent(people))
    return message


def _masked(text: str) -> str:
    [(_, masked)] = message_proposed.send(Message, text=text)
    return str(masked)


def _check_may_send(game: Game, user: User, text: str) -> None:
    check_not_cancelled(game)
    if text and user.is_bot:
        raise Refusal("forbidden", "A bot may send only an `emote`.")
    if text:
        check_not_muted(user)
    if text and (game.public or game.quick):
        raise invalid("/text", "A public or quick table takes only an `emote`.", "not_allowed")
    most = limits.MAX_MESSAGES
    if game.last_message >= most and game.messages.filter(user=user).count() >= most:
        raise Refusal("forbidden", f"You have sent the {most} messages that one game allows.")


def mark_read(game_id: UUID, user: User, number: int) -> None:
    """The mark never goes back, so a late request from another device does no harm."""
    with locked(game_id) as game:
        seat = own_seat(game, user)
        if (number := min(number, game.last_message)) > seat.last_read:
            _store_last_read(game, seat, number)


def _store_last_read(game: Game, seat: Seat, number: int) -> None:
    seat.last_read, seat.behind = number, number < game.last_message
    seat.save(update_fields=["last_read", "behind"])
