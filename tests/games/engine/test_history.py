from games.engine.history import Snapshot, Source
from games.engine.moves import Move, MoveType
from tests.games.engine.random_play import START
from tests.games.engine.table import at, dealt


def after(snapshot, *plays):
    for card, source in plays:
        snapshot = snapshot.after(snapshot.state.turn, Move(MoveType.PLAY, (card,)), source, START)
    return snapshot


def test_a_turn_of_several_moves_is_missed_once_and_an_own_move_resets_the_count():
    now = Snapshot.first(at("classic", hands=["TC 3C 5C 7C 9C", "4D 6D 8D"]).state)
    now = after(now, ("TC", Source.TIMEOUT), ("3C", Source.TIMEOUT))
    assert now.missed_turns == (1, 0)
    now = after(now, ("4D", Source.PLAYER), ("5C", Source.TIMEOUT))
    assert (now.missed_turns, now.own_versions) == ((2, 0), (0, 3))
    now = after(now, ("6D", Source.AUTOPILOT), ("7C", Source.PLAYER))
    assert (now.missed_turns, now.own_versions, now.version) == ((0, 0), (6, 3), 6)


def test_the_log_names_the_cards_of_a_ready_that_kept_them():
    state = dealt("classic", hands=["3C 4C 5C", "3D 4D 5D"]).state
    entry = Snapshot.first(state).after(0, Move(MoveType.READY), Source.PLAYER, START).last
    assert list(entry.move.face_up) == state.players[0].face_up
