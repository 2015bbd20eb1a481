"""The whole game as one table plays it, for someone who has never played.

A rule about an option or a power starts with the sentence that `differences` has for it.
"""

from collections.abc import Iterator
from dataclasses import asdict, dataclass

from games.engine.cards import JOKER, Rank
from games.engine.events import EventType
from games.engine.moves import MoveType
from games.engine.position import Position
from games.engine.rules import STALEMATE_MOVES, Chance, FirstPlayer, FourOfAKind, InvertLasts, Rules
from games.presenters.powers import POWER_WORDS, power_sentence, ranks_in_pack
from games.presenters.ranks import all_of
from games.presenters.sentences import (
    can_apply,
    exception_sentence,
    has_trait,
    option_code,
    option_sentence,
)
from games.presenters.views import Json


@dataclass(frozen=True)
class Rule:
    code: str
    text: str
    moves: tuple[MoveType, ...] = ()
    events: tuple[EventType, ...] = ()
    reasons: tuple[str, ...] = ()  # If there are any, an event with another reason is not meant.
    rank: Rank | None = None


def rulebook(rules: Rules, position: Position | None = None) -> Json:
    """Nothing is taken from the position that everyone at the table cannot see."""
    sections = {
        ("aim", "The aim"): _aim(),
        ("deal", "The start"): _set_position(rules, position) if position else _deal(rules),
        ("turn", "Your turn"): _turn(rules),
        ("fits", "What fits"): _fits(rules),
        ("powers", "Cards with powers"): _powers(rules),
        ("burning", "Burning the pile"): _burning(rules),
        ("out_of_turn", "Out of turn"): _out_of_turn(rules),
        ("last_cards", "Your last cards"): _last_cards(rules),
        ("end", "The end"): _end(),
    }
    return {
        "sections": [
            {"id": name, "title": title, "rules": listed}
            for (name, title), section in sections.items()
            if (listed := [asdict(rule) for rule in section])
        ]
    }


def _option(
    rules: Rules,
    name: str,
    more: str = "",
    moves: tuple[MoveType, ...] = (),
    events: tuple[EventType, ...] = (),
    reasons: tuple[str, ...] = (),
) -> Rule:
    text = f"{option_sentence(rules, name)} {more}".strip()
    return Rule(option_code(rules, name), text, moves, events, reasons)


def _aim() -> Iterator[Rule]:
    yield Rule(
        "aim",
        "Get rid of all your cards, by taking turns to lay them on one pile. "
        "The last player who still has any loses.",
    )


def _deal(rules: Rules) -> Iterator[Rule]:
    yield _option(rules, "decks", "The jokers are in." if JOKER in rules.powers else "")
    yield _option(rules, "row_size", "Nobody may look at a face-down card, not even its owner.")
    yield _option(rules, "hand_size")
    if rules.start_card:
        more = "Nobody played it, so a power on it can only change what fits."
        yield _option(rules, "start_card", more if rules.powers else "")
    yield _option(rules, "draws")
    if rules.swap:
        yield _option(
            rules,
            "swap",
            "The others are your hand. You play the face-up cards late, when you have little "
            "choice, so it pays to put your best there.",
            (MoveType.READY,),
            (EventType.READY,),
        )
    no_wild = "Wild cards do not count." if rules.wild else ""
    tie = f"A tie goes to {'whoever was ready first' if rules.swap else 'the earlier seat'}."
    more = "" if rules.first_player == FirstPlayer.FIRST_SEAT else f"{tie} {no_wild}"
    yield _option(rules, "first_player", more, events=(EventType.STARTED,) if rules.swap else ())
    if rules.lead_lowest:
        yield _option(rules, "lead_lowest", no_wild)


def _set_position(rules: Rules, position: Position) -> Iterator[Rule]:
    yield Rule(
        "position",
        "This game starts from a set position, not from a deal. "
        "Nobody may look at a face-down card, not even its owner.",
    )
    if position.get("inverted"):
        yield Rule(
            "position_inverted", "It starts with the order turned over: equal or lower fits."
        )
        if rules.invert_lasts == InvertLasts.PILE and not can_apply(rules, "invert_lasts"):
            yield _option(rules, "invert_lasts", events=(EventType.INVERTED,))


def _turn(rules: Rules) -> Iterator[Rule]:
    yield Rule(
        "play",
        "On your turn, lay a card that fits on the pile. "
        "Then it is the next player's turn, unless a rule says otherwise.",
        (MoveType.PLAY,),
        (EventType.PLAYED,),
    )
    yield Rule(
        "play_several",
        "You may lay several cards of one rank from your hand together.",
        (MoveType.PLAY,),
    )
    if rules.draws:
        cards = "1 card" if rules.hand_size == 1 else f"{rules.hand_size} cards"
        yield Rule(
            "draw",
            f"After you lay cards, you draw until you hold {cards}, while the draw pile lasts.",
            events=(EventType.DREW,),
        )
    but_attacks = ", except for an attack" if has_trait(rules, "attacks") else ""
    chances = rules.chance != Chance.NEVER and can_apply(rules, "chance")
    yield Rule(
        "pick_up",
        f"If nothing fits{' and you take no chance' if chances else ''}, you pick up: "
        f"the whole pile goes into your hand{but_attacks}.",
        (MoveType.PICK_UP,),
        (EventType.PICKED_UP,),
        ("choice",),
    )
    yield _option(rules, "voluntary_pick_up", moves=(MoveType.PICK_UP,))
    if rules.auto_pick_up:
        yield _option(rules, "auto_pick_up", events=(EventType.PICKED_UP,), reasons=("choice",))
    if chances:
        yield _option(
            rules,
            "chance",
            "You turn it over. If it fits, it counts as played. If not, you take it with the pile.",
            (MoveType.CHANCE,),
            (EventType.CHANCE_FAILED,),
        )
    yield _option(rules, "after_pick_up", events=(EventType.PICKED_UP,))


def _fits(rules: Rules) -> Iterator[Rule]:
    yield Rule(
        "order", f"From low to high, the order is {all_of(rules.order)}. Suits do not count."
    )
    invisible = has_trait(rules, "see_through")
    yield Rule(
        "fits",
        f"The card to beat is the top card of the pile{' that is not invisible' * invisible}. "
        "A card fits if it is equal or higher, unless a rule says otherwise.",
        (MoveType.PLAY,),
        (EventType.PLAYED, EventType.FLIP_FAILED),
    )
    yield Rule("empty_pile", "Anything fits when there is no card to beat, as on an empty pile.")
    if rules.wild:
        excepted = rules.mimics or has_trait(rules, "attacks")
        unless = ", unless a power says otherwise" if excepted else ""
        yield Rule(
            "wild",
            f"{all_of(rules.wild).capitalize()} are wild. They are outside the order, "
            f"so they do not have to beat a card, and no card has to beat them{unless}.",
        )
    for name in ("never_on", "also_on"):
        for rank in ranks_in_pack(rules):
            if sentence := exception_sentence(rules, name, rank):
                yield Rule(f"{name}_{rank}", sentence, rank=rank)


def _powers(rules: Rules) -> Iterator[Rule]:
    for rank, first in rules.powers.items():
        for power in filter(None, (first, rules.second_powers.get(rank))):
            words, text = POWER_WORDS[power], power_sentence(rules, rank, power)
            yield Rule(
                f"power_{power}_{rank}", text, words.moves, words.events, words.reasons, rank
            )
    if rules.mimics:
        yield _option(rules, "mimic_ranks", moves=(MoveType.CHOOSE,))
    if any(has_trait(rules, trait) for trait in ("mimics", "calls", "names_next")):
        yield Rule(
            "question",
            "When your cards ask you something, nobody else moves until you have answered, even "
            "if they were your last. If there is only one answer, it is given for you.",
            (MoveType.CHOOSE, MoveType.TARGET),
        )
    if rules.invisible_repeats and can_apply(rules, "invisible_repeats"):
        yield _option(rules, "invisible_repeats", events=(EventType.SKIPPED, EventType.REVERSED))
    stacks = rules.skips_stack and can_apply(rules, "skips_stack")
    if stacks:
        more = "That can come round to you."
        yield _option(rules, "skips_stack", more, events=(EventType.SKIPPED,))
    if rules.powers:
        other = "Any other" if stacks else "A"
        yield Rule("power_once", f"{other} power acts once, however many cards are laid together.")
    if can_apply(rules, "invert_lasts"):
        yield _option(rules, "invert_lasts", events=(EventType.INVERTED,))


def _burning(rules: Rules) -> Iterator[Rule]:
    if rules.four_of_a_kind != FourOfAKind.OFF:
        one_play = rules.four_of_a_kind == FourOfAKind.ONE_PLAY
        yield _option(
            rules,
            "four_of_a_kind",
            f"That is four cards of one rank on top{'' if one_play else ', whoever laid them'}.",
            events=(EventType.BURNED,),
            reasons=("four_of_a_kind",),
        )
    if can_apply(rules, "after_burn"):
        events, reasons = (EventType.BURNED,), ("power", "four_of_a_kind")
        no_power = ", and the cards that burned it do nothing more" if rules.powers else ""
        yield Rule("burn", f"A burned pile leaves the game{no_power}.", (), events, reasons)
        yield _option(rules, "after_burn", events=events, reasons=reasons)


def _out_of_turn(rules: Rules) -> Iterator[Rule]:
    if rules.cut_in:
        more = "Your cards must fit. The pile burns as if you had laid them on your turn."
        more += " A mimic card cannot be one of them." if rules.mimics else ""
        yield _option(rules, "cut_in", more, (MoveType.CUT_IN,))
    if rules.match_drawn and can_apply(rules, "match_drawn"):
        stacks = rules.skips_stack and can_apply(rules, "skips_stack")
        more = (
            "That is a match. You make it out of turn, before anyone else moves, "
            "while your own cards are still on the pile."
        )
        if rules.powers:
            more += f" Its power does not act again{', unless it skips' if stacks else ''}."
        more += " A mimic card is never a match." if rules.mimics else ""
        yield _option(rules, "match_drawn", more, (MoveType.MATCH,))


def _last_cards(rules: Rules) -> Iterator[Rule]:
    play = (MoveType.PLAY,)
    yield Rule("face_up", "When your hand is empty, you play from your face-up cards.", play)
    if rules.hand_with_face_up:
        yield _option(rules, "hand_with_face_up", moves=play)
    yield _option(rules, "face_up_singly", moves=play)
    if rules.face_up_pick_up:
        more = "You choose which" + (
            "." if rules.face_up_singly else ", and may add more of its rank."
        )
        yield _option(
            rules, "face_up_pick_up", more, (MoveType.PICK_UP,), (EventType.PICKED_UP,), ("choice",)
        )
    yield Rule(
        "flip",
        "When you have only face-down cards, you flip one on your turn, without looking first. "
        "If it fits, it counts as played.",
        (MoveType.FLIP,),
    )
    yield Rule(
        "flip_failed",
        "If a card that you turn over does not fit, it goes into your hand with the pile. "
        "You must then empty your hand before you flip.",
        events=(EventType.FLIP_FAILED, EventType.PICKED_UP),
        reasons=("flip",),
    )
    yield _option(rules, "reveal_failed_flip", events=(EventType.FLIP_FAILED,))


def _end() -> Iterator[Rule]:
    yield Rule(
        "going_out",
        "When you have no cards left, you are out, in the best place still free. "
        "You may finish on any card that fits. If you would move next, the next player does.",
        events=(EventType.WENT_OUT,),
    )
    yield Rule(
        "resign",
        "You may resign at any moment. Your cards leave the game, "
        "and you take the worst place still free.",
        (MoveType.RESIGN,),
        (EventType.RESIGNED,),
    )
    yield Rule(
        "finish",
        "The game ends when only one player is still in. Whoever has the last place loses.",
        events=(EventType.FINISHED,),
    )
    yield Rule(
        "stalemate",
        f"It also ends if cards only pass between hands and the pile for {STALEMATE_MOVES} moves "
        "in a row. Those still in are then placed by fewest cards.",
        events=(EventType.FINISHED,),
    )
