"""Which players have which games' streams open. If that is lost, they get a push."""

from uuid import UUID

from games.news import interests

# A stream ends with its game, a moment before the push about that is due.
LINGER_SECONDS = 10


def subject(user_id: UUID, game_id: UUID) -> str:
    return user_id.hex + game_id.hex


def is_watching(user_id: UUID, game_id: UUID) -> bool:
    return interests.here.held_anywhere(subject(user_id, game_id))
