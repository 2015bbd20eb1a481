from games.engine.cards import rank_of
from games.engine.rules import FirstPlayer
from games.engine.state import State


def leader(state: State) -> int:
    """The seat that moves first. A tie goes to whoever was ready first."""
    rules = state.rules
    if rules.first_player == FirstPlayer.FIRST_SEAT:
        return state.still_in[0]

    def weakest_in_hand(seat: int) -> int:
        strengths = (rules.strength[rank_of(card)] for card in state.players[seat].hand)
        return min(*strengths, len(rules.order))  # All wild cards tie.

    return min((seat for seat in state.ready if seat in state.still_in), key=weakest_in_hand)
