from itertools import combinations

from games.bots.habits import cards_to_arrange, lays_cards, picks_up
from games.engine.cards import Card, rank_of
from games.engine.moves import Move, MoveType
from games.engine.view import View

# The largest deal has 1,716 ways to choose the face-up cards. The usual one has 20.
_MAX_ARRANGEMENTS = 40


def candidates(view: View) -> list[Move | None]:
    """The viewer's moves that differ in more than suits or slots. None waits for its turn."""
    moves = view.legal_moves
    match moves[0].type if moves else None:
        case MoveType.READY:
            return [Move(MoveType.READY, face_up=row) for row in _strongest_rows(view)]
        case MoveType.FLIP:
            return [moves[0]]
        case MoveType.MATCH | MoveType.CUT_IN:
            return [*moves, None]
        case _:
            return [*moves]


def candidates_that_shed(view: View) -> list[Move | None]:
    """The same without picking up, unless no card can be laid."""
    can_lay = any(map(lays_cards, view.legal_moves))
    return [move for move in candidates(view) if not (can_lay and picks_up(move))]


def _strongest_rows(view: View) -> list[tuple[Card, ...]]:
    def strength(row: tuple[Card, ...]) -> int:
        return sum(view.rules.strength[rank_of(card)] for card in row)

    rows = combinations(cards_to_arrange(view), view.rules.row_size)
    by_ranks = {tuple(map(rank_of, row)): row for row in rows}
    return sorted(by_ranks.values(), key=strength)[-_MAX_ARRANGEMENTS:]
