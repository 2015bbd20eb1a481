"""How a table's rules differ from its rule set, as sentences with codes that never change."""

from collections.abc import Iterator

from games.engine.cards import ALL_RANKS, JOKER, Rank
from games.engine.rule_sets import house_rules
from games.engine.rules import Rules
from games.presenters.options import OPTION_WORDS, OptionType
from games.presenters.powers import power_sentence
from games.presenters.ranks import PLURALS, any_of
from games.presenters.sentences import can_apply, exception_sentence, option_code, option_sentence
from games.presenters.views import Json

_MAPS = (OptionType.POWER_BY_RANK, OptionType.RANKS_BY_RANK)


def differences(rule_set: str, rules: Rules, players: int) -> list[Json]:
    """The second pack that a large table needs anyway is no difference."""
    usual = house_rules(rule_set, players)
    return [
        {"code": code, "option": name, "rank": rank, "description": sentence}
        for name in OPTION_WORDS
        if getattr(rules, name) != getattr(usual, name)
        for code, rank, sentence in _changes(name, usual, rules)
    ]


def _changes(name: str, usual: Rules, rules: Rules) -> Iterator[tuple[str, Rank | None, str]]:
    if OPTION_WORDS[name].type not in _MAPS:
        idle = "" if can_apply(rules, name) else " That makes no difference at this table."
        yield option_code(rules, name), None, option_sentence(rules, name) + idle
        return
    before, chosen = getattr(usual, name), getattr(rules, name)
    for rank in ALL_RANKS:
        if rank in chosen and chosen[rank] != before.get(rank):
            yield f"{name}_set", rank, _set(name, rules, rank)
        elif rank in before and rank not in chosen:
            yield f"{name}_removed", rank, _removed(name, usual, rank)


def _set(name: str, rules: Rules, rank: Rank) -> str:
    if OPTION_WORDS[name].type == OptionType.POWER_BY_RANK:
        return power_sentence(rules, rank, getattr(rules, name)[rank])
    return exception_sentence(rules, name, rank) or (
        f"The rule that {_as_chosen(name, rules, rank)} makes no difference at this table."
    )


def _removed(name: str, usual: Rules, rank: Rank) -> str:
    cards = PLURALS[rank].capitalize()
    if OPTION_WORDS[name].type == OptionType.RANKS_BY_RANK:
        return f"There is no rule that {_as_chosen(name, usual, rank)}."
    if name == "second_powers":
        return f"{cards} have no second power."
    if rank == JOKER:
        return "There are no jokers."
    return f"{cards} do not have the {usual.powers[rank]} power."


def _as_chosen(name: str, rules: Rules, rank: Rank) -> str:
    others = getattr(rules, name)[rank]
    named = "any card" if len(others) == len(ALL_RANKS) else any_of(others)
    return OPTION_WORDS[name].sentence.format(cards=PLURALS[rank], others=named).removesuffix(".")
