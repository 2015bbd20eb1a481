"""The codes that this app refuses with, and the rates past which it refuses."""

from config.lib.http.problems import Kind
from config.lib.rate_limits import Rate

CODES = {
    "stale_version": Kind(409, "The game has moved on; `game` is the current view."),
    "not_your_turn": Kind(409, "The game waits for someone else."),
    "not_started": Kind(409, "The game has not started."),
    "game_over": Kind(409, "The game, or the league, is over."),
    "not_finished": Kind(409, "The game is not finished."),
    "table_full": Kind(409, "Every seat is taken, or the league is full."),
    "already_started": Kind(409, "The game, or the league, has already started."),
    "cancelled": Kind(409, "The table, or the league, was cancelled."),
    "nobody_left": Kind(409, "None of the game's other people can come back."),
    "cards_not_held": Kind(422, "The cards are not in the zone in use."),
    "mixed_ranks": Kind(422, "The cards are not all of one rank."),
    "does_not_fit": Kind(422, "The cards do not fit on the pile."),
    "must_play": Kind(422, "A card fits, so it must be played."),
    "move_not_allowed": Kind(422, "That kind of move is not open now."),
}

RATES = {
    "exports": Rate(10, "hour"),
    "visits": Rate(1200, "minute", by_address=True),  # Costly reads that need no token.
    "invite_codes": Rate(300, "minute"),
    "new_tables": Rate(3000, "hour", unshared=300),  # A cancelled table keeps its row.
    "imports": Rate(300, "hour"),
    "practice_games": Rate(300, "hour"),  # Those from a frame, which copy the moves before it.
    "moves": Rate(3000, "minute", unshared=300),
    "invitations": Rate(300, "hour"),
    "analyses": Rate(120, "hour"),
    "messages": Rate(120, "minute"),
    "syncs": Rate(600, "minute"),
    "listed_games": Rate(10_000, "minute", unshared=500),  # The rows of syncs and of lists.
    "test_pushes": Rate(20, "hour"),
    "holidays": Rate(60, "hour"),
}
