"""What the rest of the system may hear about games."""

from django.dispatch import Signal

# game: it was played here and has just ended, and its row is locked and saved. Check `game.void`.
# It is sent in the transaction of the last move, so what a receiver writes commits with that move,
# and an exception undoes it. Work that is slow, or needs a user's lock, is written down for later.
game_finished = Signal()

# game: it is a league's, and a move has just given a seat its place. It is sent as
# `game_finished` is, and after it.
league_seat_placed = Signal()

# league_id, user: the receiver returns whether that user may watch that league's games.
watching_league = Signal()

# text: what someone is about to say at a table. The receiver returns it as the others may read it.
message_proposed = Signal()
