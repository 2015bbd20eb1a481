"""What a report keeps of a game."""

from typing import Any
from uuid import UUID

from accounts.models import User
from config.lib.refusals import Refusal
from games.models import Game, Message
from games.queries.access import find_game, own_seat, visible_game

BEFORE, AFTER = 20, 10  # Messages around the one that is reported, or else the last.


def evidence_in(game_id: UUID, number: int | None, *, reporter: User, user: User) -> dict[str, Any]:
    """Columns of a `Report`. A message that the reporter has since blocked is found too."""
    game = _reportable(game_id, reporter, needs_a_seat=number is not None)
    said = game.messages.select_related("user")
    middle = game.last_message if number is None else number
    around = list(said.filter(number__range=(middle - BEFORE, middle + AFTER)).order_by("number"))
    quoted = [_text(it) for it in around if it.number == number and _author(it) == user.pk]
    if number is not None and not quoted:
        raise Refusal("not_found", "That user has no message with that number in that game.")
    # Others go by their seats, so that nothing here has to be erased with their accounts.
    roles = {seat.owner_id: f"Seat {seat.number}" for seat in game.seated}
    roles |= {user.pk: "user", reporter.pk: "reporter"}
    conversation = [
        {
            "at": message.at.isoformat(timespec="seconds"),
            "by": roles.get(_author(message), "Someone who left"),
            "text": _text(message),
            "reported": message.number == number,
        }
        for message in around
    ]
    message = "".join(quoted)
    return {
        "game": game.pk,
        "table_name": game.name,
        "message": message,
        "conversation": conversation,
    }


def _reportable(game_id: UUID, reporter: User, *, needs_a_seat: bool) -> Game:
    game = find_game(game_id)
    # A host must not be able to escape a report by removing whoever would make it.
    if game and game.kicked.contains(reporter):
        return game
    # An invitation shows the table's name, and so does a public table after a block.
    if (
        game
        and not needs_a_seat
        and (game.public or game.invitations.filter(user=reporter).exists())
    ):
        return game
    game = visible_game(game_id, reporter)
    if needs_a_seat:
        own_seat(game, reporter)
    return game


def _author(message: Message) -> UUID:
    return message.user.merged_into_id or message.user_id


def _text(message: Message) -> str:
    return message.unmasked or message.text or f"[{message.emote}]"
