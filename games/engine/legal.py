"""One legality check, used both to list the legal moves and to validate a move.

No refusal may depend on a card that the mover cannot see.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from games.engine.cards import Card, missing, rank_of, spell
from games.engine.errors import IllegalMove
from games.engine.moves import PICK_UP, VERSIONLESS_MOVES, Move, MoveType
from games.engine.pile import card_to_beat, fits, must_play
from games.engine.rules import HAND_SIZE
from games.engine.state import Phase, State, Zone


def legal_moves(state: State, seat: int) -> list[Move]:
    """One move for each rank and count, slot and target. `resign` is never listed."""
    return [move for move in _candidates(state, seat) if _is_legal(state, seat, move)]


def check(state: State, seat: int, move: Move) -> None:
    """Raise `IllegalMove` unless the seat may make this move now."""
    check_phase(state, move)
    if move.type in VERSIONLESS_MOVES:
        if state.players[seat].place is not None:
            raise _not_allowed("You are already out of this game.")
    elif seat != state.turn and not (move.type == MoveType.MATCH and state.players[seat].matchable):
        raise IllegalMove("not_your_turn", f"The game is waiting for seat {state.turn}.")
    elif state.targeting and move.type != MoveType.TARGET:
        raise _not_allowed("Name the opponent who picks up the pile, with a target move.")

    match move.type:
        case MoveType.READY:
            _check_ready(state, seat, move.face_up)
        case MoveType.PLAY:
            _check_play(state, seat, move.cards)
        case MoveType.MATCH:
            _check_match(state, seat, move.cards)
        case MoveType.FLIP:
            _check_flip(state, seat, move.slot)
        case MoveType.PICK_UP:
            _check_pick_up(state, seat)
        case MoveType.TARGET:
            _check_target(state, seat, move.seat)


def check_phase(state: State, move: Move) -> None:
    if state.phase == Phase.SETUP and move.type not in VERSIONLESS_MOVES:
        raise IllegalMove("not_started", "Play starts when everyone has sent a ready move.")
    if state.phase == Phase.FINISHED:
        raise IllegalMove("game_over", "This game is over.")


def fits_the_pile(state: State, card: Card) -> bool:
    return fits(state.rules, rank_of(card), card_to_beat(state.rules, state.pile), state.inverted)


def _check_ready(state: State, seat: int, face_up: Sequence[Card]) -> None:
    player = state.players[seat]
    if seat in state.ready:
        raise _not_allowed("Your face-up cards are already chosen.")
    if face_up and len(face_up) != HAND_SIZE:
        raise _not_allowed(f"Choose exactly {HAND_SIZE} cards to lie face up.")
    _check_held(face_up, player.hand + player.face_up, "among your hand and face-up cards")


def _check_play(state: State, seat: int, cards: Sequence[Card]) -> None:
    player = state.players[seat]
    if player.zone == Zone.FACE_DOWN:
        raise _not_allowed("You are down to your face-down cards: flip one, by its slot.")
    where = "in your hand" if player.zone == Zone.HAND else "among your face-up cards"
    _check_held(cards, player.playable, where)
    _check_one_rank(cards)
    if not fits_the_pile(state, cards[0]):
        to_beat = card_to_beat(state.rules, state.pile)
        need = must_play(state.rules, to_beat, state.inverted)
        raise IllegalMove(
            "does_not_fit",
            f"{cards[0]} does not fit on {to_beat}: play an equal or {need} rank, or a wild card.",
        )


def _check_match(state: State, seat: int, cards: Sequence[Card]) -> None:
    matchable = state.players[seat].matchable
    if not matchable:
        raise _not_allowed("You have no drawn card to match with.")
    _check_held(cards, matchable, "among the matching cards that you just drew")
    _check_one_rank(cards)


def _check_flip(state: State, seat: int, slot: int | None) -> None:
    player = state.players[seat]
    if player.zone != Zone.FACE_DOWN:
        raise _not_allowed("Play your hand and your face-up cards before you flip.")
    if slot not in player.slots:
        raise _not_allowed(f"Slot {slot} holds no card. Choose from {player.slots}.")


def _check_pick_up(state: State, seat: int) -> None:
    player = state.players[seat]
    if not state.pile:
        raise _not_allowed("The pile is empty: there is nothing to pick up.")
    if player.zone == Zone.FACE_DOWN:
        raise _not_allowed("You are down to your face-down cards: flip one instead.")
    if not state.rules.voluntary_pick_up and any(fits_the_pile(state, c) for c in player.playable):
        raise IllegalMove(
            "must_play", "At this table you must play when you have a card that fits."
        )


def _check_target(state: State, seat: int, target: int | None) -> None:
    if not state.targeting:
        raise _not_allowed("You can name a target only after playing a vengeance card.")
    opponents = [other for other in state.still_in if other != seat]
    if target not in opponents:
        raise _not_allowed(f"Name an opponent who is still in: one of the seats {opponents}.")


def _check_held(cards: Sequence[Card], held: Sequence[Card], where: str) -> None:
    if absent := missing(cards, held):
        raise IllegalMove("cards_not_held", f"Not {where}: {spell(absent)}.")


def _check_one_rank(cards: Sequence[Card]) -> None:
    if not cards:
        raise _not_allowed("Name at least one card.")
    if len({rank_of(card) for card in cards}) > 1:
        raise IllegalMove("mixed_ranks", f"Play cards of one rank, not {spell(cards)}.")


def _not_allowed(detail: str) -> IllegalMove:
    return IllegalMove("move_not_allowed", detail)


def _is_legal(state: State, seat: int, move: Move) -> bool:
    try:
        check(state, seat, move)
    except IllegalMove:
        return False
    return True


def _candidates(state: State, seat: int) -> Iterator[Move]:
    player = state.players[seat]
    if state.phase == Phase.SETUP:
        yield Move(MoveType.READY, face_up=tuple(player.face_up))
    elif seat != state.turn:
        yield from _each_rank_and_count(state, MoveType.MATCH, player.matchable)
    elif state.targeting:
        yield from (Move(MoveType.TARGET, seat=other) for other in state.still_in)
    elif player.zone == Zone.FACE_DOWN:
        yield from (Move(MoveType.FLIP, slot=slot) for slot in player.slots)
    else:
        yield from _each_rank_and_count(state, MoveType.PLAY, player.playable)
        yield PICK_UP


def _each_rank_and_count(state: State, kind: MoveType, cards: Sequence[Card]) -> Iterator[Move]:
    for _, group in groupby(state.rules.weakest_first(cards), rank_of):
        same_rank = tuple(group)
        for count in range(1, len(same_rank) + 1):
            yield Move(kind, cards=same_rank[:count])
