"""One legality check, used both to list the legal moves and to validate a move.

No refusal may depend on a card that the mover cannot see.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from games.engine.cards import Card, missing, rank_of, spell
from games.engine.errors import IllegalMove, Invalid
from games.engine.moves import ANSWERS, CHANCE, PICK_UP, VERSIONLESS_MOVES, Move, MoveType
from games.engine.pile import card_to_beat, fits, is_barred, makes_four, must_play, open_runs
from games.engine.questions import WHAT_TO_SEND, answers, check_answer
from games.engine.rules import Chance, Rules
from games.engine.state import Phase, Player, State, Zone

_NEED_NO_TURN = VERSIONLESS_MOVES | {MoveType.CUT_IN}


def legal_moves(state: State, seat: int) -> list[Move]:
    """One move for each rank and count, slot and target. `resign` is never listed."""
    return [move for move in _candidates(state, seat) if _is_legal(state, seat, move)]


def check(state: State, seat: int, move: Move) -> None:
    """Raise `IllegalMove` unless the seat may make this move now."""
    check_phase(state, move)
    if move.type in _NEED_NO_TURN:
        if state.players[seat].place is not None:
            raise _not_allowed("You are already out of this game.")
    elif seat != state.turn and not (move.type == MoveType.MATCH and state.players[seat].matchable):
        raise IllegalMove("not_your_turn", f"The game is waiting for seat {state.turn}.")
    elif state.question and move.type not in ANSWERS:
        raise _not_allowed(WHAT_TO_SEND[state.question])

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
            _check_pick_up(state, seat, move.cards)
        case MoveType.TARGET | MoveType.CHOOSE:
            check_answer(state, move)
        case MoveType.CHANCE:
            _check_chance(state, seat)
        case MoveType.CUT_IN:
            _check_cut_in(state, seat, move.cards)


def check_shape(rules: Rules, move: Move) -> None:
    """Raise `Invalid` for a move that these rules allow at no moment, as one field shows."""
    if move.face_up and len(move.face_up) != rules.row_size:
        raise Invalid("/face_up", f"Name exactly {_count(rules.row_size)}.")
    if move.slot is not None and move.slot >= rules.row_size:
        raise Invalid("/slot", f"Ensure this value is less than or equal to {rules.row_size - 1}.")
    if move.cards and move.type == MoveType.PICK_UP and not rules.face_up_pick_up:
        raise Invalid("/cards", "A pick_up move takes no cards.")


def check_phase(state: State, move: Move) -> None:
    if state.phase == Phase.SETUP and move.type not in VERSIONLESS_MOVES:
        raise IllegalMove("not_started", "Play starts when everyone has sent a ready move.")
    if state.phase == Phase.FINISHED:
        raise IllegalMove("game_over", "This game is over.")


def _check_ready(state: State, seat: int, face_up: Sequence[Card]) -> None:
    player = state.players[seat]
    if seat in state.ready:
        raise _not_allowed("Your face-up cards are already chosen.")
    if face_up and len(face_up) != state.rules.row_size:
        raise _not_allowed(f"Choose exactly {_count(state.rules.row_size)} to lie face up.")
    _check_held(face_up, player.hand + player.face_up, "among your hand and face-up cards")


def _check_play(state: State, seat: int, cards: Sequence[Card]) -> None:
    player = state.players[seat]
    if player.zone == Zone.FACE_DOWN:
        raise _not_allowed("You are down to your face-down cards: flip one, by its slot.")
    if _may_add_face_up(state, player) and not missing(player.hand, cards):
        _check_face_up(state, player, missing(cards, player.hand))
    else:
        _check_in_use(state, player, cards)
    mimics = [card for card in cards if rank_of(card) in state.rules.mimics]
    others = missing(cards, mimics) if mimics else cards
    if mimics and others:
        _check_standing_in(state, player, mimics, others)
    else:
        _check_one_rank(cards)
    counted = (others or mimics)[0]
    _check_fit(state, counted)
    if state.must_lead_lowest:
        _check_lowest(state.rules, player, counted)


def _check_standing_in(
    state: State, player: Player, mimics: Sequence[Card], others: Sequence[Card]
) -> None:
    """Mimic cards that are laid with others take their rank."""
    _check_one_rank(others)
    _check_one_rank(mimics)
    if rank_of(others[0]) not in state.rules.mimicked:
        raise IllegalMove("mixed_ranks", f"{mimics[0]} cannot stand for {rank_of(others[0])}.")
    if missing([*mimics, *others], player.playable):
        raise _not_allowed(f"{mimics[0]} takes the rank only of cards from its own zone.")
    if state.takes(others[0]):
        _check_fit(state, mimics[0])  # Its own rank may be barred.


def _may_add_face_up(state: State, player: Player) -> bool:
    """Whether a play of the whole hand may go on into the face-up cards."""
    return state.rules.hand_with_face_up and not state.draw and player.zone == Zone.HAND


def _check_lowest(rules: Rules, player: Player, card: Card) -> None:
    lowest = rank_of(rules.weakest_first(player.hand)[0])
    if not rules.is_wild(lowest) and rank_of(card) != lowest:
        raise _not_allowed(f"At this table the first play is your lowest rank: {lowest}.")


def _check_cut_in(state: State, seat: int, cards: Sequence[Card]) -> None:
    rules = state.rules
    if not rules.cut_in:
        raise _not_allowed("This table does not allow cutting in.")
    if state.question:
        raise _not_allowed("Nobody can cut in while a player has a question to answer.")
    if seat == state.turn:
        raise _not_allowed("It is your turn: lay these cards with a play move.")
    _check_in_use(state, state.players[seat], cards)
    _check_one_rank(cards)
    joins_a_run = rank_of(cards[0]) in open_runs(rules, state.counted_pile)
    if not (joins_a_run and makes_four(rules, [*state.counted_pile, *cards], len(cards))):
        raise _not_allowed("To cut in, you must complete four of a kind on top of the pile.")
    _check_fit(state, cards[0])


def _check_chance(state: State, seat: int) -> None:
    if state.rules.chance == Chance.NEVER:
        raise _not_allowed("This table does not allow taking a chance.")
    if not state.pile or not state.draw:
        raise _not_allowed("A chance needs a pile and a draw pile.")
    if state.rules.chance == Chance.STUCK and _can_play(state, state.players[seat]):
        raise IllegalMove("must_play", "You may take a chance only when no card of yours fits.")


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


def _check_pick_up(state: State, seat: int, cards: Sequence[Card]) -> None:
    player = state.players[seat]
    if not state.pile:
        raise _not_allowed("The pile is empty: there is nothing to pick up.")
    if player.zone == Zone.FACE_DOWN:
        raise _not_allowed("You are down to your face-down cards: flip one instead.")
    if not state.rules.voluntary_pick_up and _can_play(state, player):
        raise IllegalMove(
            "must_play", "At this table you must play when you have a card that fits."
        )
    if _picks_up_face_up(state, player):
        if not cards:
            raise _not_allowed("Name face-up cards of one rank, as cards, to take with the pile.")
        _check_face_up(state, player, cards)
        _check_one_rank(cards)
    elif cards:
        raise _not_allowed("No face-up card goes with this pick-up. Leave out cards.")


def _picks_up_face_up(state: State, player: Player) -> bool:
    return state.rules.face_up_pick_up and player.zone == Zone.FACE_UP


def _can_play(state: State, player: Player) -> bool:
    return any(state.takes(card) for card in player.playable)


def _check_fit(state: State, card: Card) -> None:
    rules = state.rules
    to_beat = card_to_beat(rules, state.counted_pile)
    if to_beat is None or fits(rules, rank_of(card), to_beat, state.inverted, state.called):
        return
    if is_barred(rules, rank_of(card), to_beat):
        why = f"at this table {rank_of(card)} never goes on {rank_of(to_beat)}"
    elif rank_of(card) in rules.mimics:
        why = "no rank that it may stand for does"
    elif rules.traits_of(to_beat).attacks:
        why = "answer the attack with an attack card or an invisible one, or pick up"
    else:
        need = must_play(rules, to_beat, state.inverted, state.called)
        why = f"play an equal or {need} rank, or a wild card"
    raise IllegalMove("does_not_fit", f"{card} does not fit on {to_beat}: {why}.")


def _check_in_use(state: State, player: Player, cards: Sequence[Card]) -> None:
    """The cards must come from the hand or, once that is empty, from those face up."""
    if player.hand:
        _check_held(cards, player.hand, "in your hand")
    else:
        _check_face_up(state, player, cards)


def _check_face_up(state: State, player: Player, cards: Sequence[Card]) -> None:
    _check_held(cards, player.face_up, "among your face-up cards")
    if state.rules.face_up_singly and len(cards) > 1:
        raise _not_allowed("At this table a move uses only one face-up card.")


def _check_held(cards: Sequence[Card], held: Sequence[Card], where: str) -> None:
    if absent := missing(cards, held):
        raise IllegalMove("cards_not_held", f"Not {where}: {spell(absent)}.")


def _check_one_rank(cards: Sequence[Card]) -> None:
    if not cards:
        raise _not_allowed("Name at least one card.")
    if len({rank_of(card) for card in cards}) > 1:
        raise IllegalMove("mixed_ranks", f"Play cards of one rank, not {spell(cards)}.")


def _count(cards: int) -> str:
    return "1 card" if cards == 1 else f"{cards} cards"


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
        if state.rules.cut_in:
            ranks = open_runs(state.rules, state.counted_pile)
            cards = [card for card in player.playable if rank_of(card) in ranks]
            yield from _each_rank_and_count(state, MoveType.CUT_IN, cards)
    elif state.question:
        yield from answers(state)
    elif player.zone == Zone.FACE_DOWN:
        yield from (Move(MoveType.FLIP, slot=slot) for slot in player.slots)
    else:
        yield from _each_rank_and_count(state, MoveType.PLAY, player.playable)
        if state.rules.mimics:
            yield from _with_mimics(state, player.playable)
        if _may_add_face_up(state, player):
            yield from _whole_hand_and_face_up(state, player)
        if state.rules.chance != Chance.NEVER:
            yield CHANCE
        if _picks_up_face_up(state, player):
            yield from _each_rank_and_count(state, MoveType.PICK_UP, player.face_up)
        else:
            yield PICK_UP


def _with_mimics(state: State, held: Sequence[Card]) -> Iterator[Move]:
    mimics = [card for card in held if rank_of(card) in state.rules.mimics]
    extras = list(_each_rank_and_count(state, MoveType.PLAY, mimics))
    for move in _each_rank_and_count(state, MoveType.PLAY, missing(held, mimics)) if extras else ():
        yield from (Move(MoveType.PLAY, move.cards + extra.cards) for extra in extras)


def _whole_hand_and_face_up(state: State, player: Player) -> Iterator[Move]:
    hand = tuple(state.rules.weakest_first(player.hand))
    same_rank = [card for card in player.face_up if rank_of(card) == rank_of(hand[0])]
    for move in _each_rank_and_count(state, MoveType.PLAY, same_rank):
        yield Move(MoveType.PLAY, hand + move.cards)


def _each_rank_and_count(state: State, kind: MoveType, cards: Sequence[Card]) -> Iterator[Move]:
    for _, group in groupby(state.rules.weakest_first(cards), rank_of):
        same_rank = tuple(group)
        for count in range(1, len(same_rank) + 1):
            yield Move(kind, cards=same_rank[:count])
