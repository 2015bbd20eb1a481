"""The sentence for an option's value at one table. The rulebook and `differences` both use it."""

from games.engine.cards import Rank
from games.engine.pile import is_barred
from games.engine.rules import FourOfAKind, Rules
from games.presenters.options import OPTION_WORDS, OptionType
from games.presenters.powers import ranks_in_pack, ranks_to_beat
from games.presenters.ranks import PLURALS, all_of, any_of


def option_code(rules: Rules, name: str) -> str:
    if OPTION_WORDS[name].type in (OptionType.INTEGER, OptionType.RANKS):
        return name
    return f"{name}_{_value(rules, name)}"


def option_sentence(rules: Rules, name: str) -> str:
    """For any option but a map."""
    option = OPTION_WORDS[name]
    if option.type == OptionType.INTEGER:
        count = getattr(rules, name)
        return option.sentence.format(count=count, s="" if count == 1 else "s")
    if option.type == OptionType.RANKS:
        return option.sentence.format(ranks=_stood_for(rules))
    value = _value(rules, name)
    if value == FourOfAKind.THROUGH_INVISIBLE and not has_trait(rules, "see_through"):
        value = FourOfAKind.TOGETHER
    return option.values[value]


def _stood_for(rules: Rules) -> str:
    others = [it for it in ranks_in_pack(rules) if it not in (*rules.mimicked, *rules.mimics)]
    if len(others) >= len(rules.mimicked):
        return any_of(rules.mimicked)
    which = "any other rank" if len(rules.mimics) < 2 else "any rank without that power"
    return f"{which}, except {all_of(others)}" if others else which


def exception_sentence(rules: Rules, name: str, rank: Rank) -> str | None:
    """What `never_on` or `also_on` does to a rank, or None if it can never apply."""
    listed = getattr(rules, name).get(rank, ()) if rank in ranks_in_pack(rules) else ()
    others = [other for other in ranks_to_beat(rules) if other in listed]
    if name == "also_on":
        others = [other for other in others if not is_barred(rules, rank, other)]
    if not others:
        return None
    named = "any card to beat" if others == ranks_to_beat(rules) else any_of(others)
    return OPTION_WORDS[name].sentence.format(cards=PLURALS[rank].capitalize(), others=named)


def can_apply(rules: Rules, name: str) -> bool:
    """False for an option that needs something which this table lacks."""
    match name:
        case "chance" | "match_drawn":
            return rules.draws
        case "skips_stack":
            return has_trait(rules, "skips")
        case "mimic_ranks":
            return bool(rules.mimics)
        case "invisible_repeats":
            beneath = [rules.traits_of(rank) for rank in ranks_to_beat(rules)]
            repeatable = any(it.skips or it.reverses for it in beneath)
            return repeatable and has_trait(rules, "see_through")
        case "invert_lasts":
            return has_trait(rules, "inverts")
        case "after_burn":
            return has_trait(rules, "burns") or rules.four_of_a_kind != FourOfAKind.OFF
        case _:
            return True


def has_trait(rules: Rules, trait: str) -> bool:
    return any(getattr(rules.traits_of(rank), trait) for rank in rules.powers)


def _value(rules: Rules, name: str) -> str:
    return str(getattr(rules, name)).lower()
