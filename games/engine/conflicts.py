"""Options that cannot be played together. Each error names every option that takes part."""

from games.engine.cards import JOKER, Rank
from games.engine.errors import Invalid
from games.engine.powers import SECOND_POWERS, WILD_POWERS, Power
from games.engine.rules import MAX_PLAYERS_ON_ONE_PACK, FourOfAKind, Rules


def check_rules(rules: Rules, players: int) -> None:
    """Raise `Invalid` unless `players` can play by these rules."""
    _check_powers(rules)
    for rank, power in rules.second_powers.items():
        _check_second_power(rules, rank, power)
    _check_mimics(rules)
    _check_repeats(rules)
    if rules.cut_in and rules.four_of_a_kind in (FourOfAKind.ONE_PLAY, FourOfAKind.OFF):
        raise Invalid(
            "/cut_in",
            f"cut_in cannot go with four_of_a_kind {rules.four_of_a_kind}: "
            "cutting in completes four of a kind on the pile.",
        )
    if rules.lead_lowest and rules.start_card:
        raise Invalid(
            "/lead_lowest",
            "lead_lowest cannot go with start_card: the lowest card might not fit on it.",
        )
    _check_deal(rules, players)


def _check_powers(rules: Rules) -> None:
    if sum(rules.traits_of(rank).wraps_round for rank in rules.powers) > 1:
        raise Invalid("/powers", "Only one rank can have recycle.")
    if JOKER in rules.powers and not rules.is_wild(JOKER):
        wild = ", ".join(sorted(WILD_POWERS))
        raise Invalid(f"/powers/{JOKER}", f"Jokers take only a wild power: {wild}.")
    if len(rules.order) < 2:
        raise Invalid("/powers", "At least two ranks must be left without a wild power.")


def _check_second_power(rules: Rules, rank: Rank, second: Power) -> None:
    first, traits = rules.power_of(rank), rules.traits_of(rank)
    if second not in SECOND_POWERS:
        fault = f"a second power is one of {', '.join(SECOND_POWERS)}"
    elif first is None:
        fault = "powers gives it no first power"
    elif first == second:
        fault = "powers already gives it that"
    elif (
        (traits.burns or traits.avenges or traits.mimics)
        or (traits.goes_again and traits.skips)
        or (traits.names_next and second != Power.REVERSE)
    ):
        fault = f"powers gives it “{first}”, and the two cannot act together"
    else:
        return
    raise Invalid(
        f"/second_powers/{rank}", f"second_powers cannot give this rank “{second}”: {fault}."
    )


def _check_mimics(rules: Rules) -> None:
    for index, rank in enumerate(rules.mimic_ranks):
        if rank not in rules.mimicked:
            power = rules.power_of(rank)
            why = f"powers gives it {power}" if power else "powers puts no jokers in the pack"
            raise Invalid(f"/mimic_ranks/{index}", f"mimic_ranks lists {rank}, but {why}.")
    for rank in rules.mimics:
        if rank in rules.also_on:
            raise Invalid(
                f"/also_on/{rank}",
                f"also_on lists {rank}, but powers gives it mimic: it fits as the rank that it "
                "stands for.",
            )


def _check_repeats(rules: Rules) -> None:
    traits = {rank: rules.traits_of(rank) for rank in rules.powers}
    if rules.invisible_repeats and any(it.skips and not it.see_through for it in traits.values()):
        for rank in (rank for rank, it in traits.items() if it.see_through and it.goes_again):
            raise Invalid(
                "/invisible_repeats",
                f"invisible_repeats would make {rank} skip, but second_powers gives it again, "
                "and the two cannot act together.",
            )


def _check_deal(rules: Rules, players: int) -> None:
    if players > MAX_PLAYERS_ON_ONE_PACK and rules.decks == 1:
        raise Invalid("/decks", f"{players} players need two packs.")
    needed, held = rules.cards_dealt(players), len(rules.full_deck())
    if needed > held:
        start_card = ", and a start_card," if rules.start_card else ""
        raise Invalid(
            "/decks" if rules.decks == 1 else "/row_size",
            f"{players} players with row_size {rules.row_size} and hand_size {rules.hand_size}"
            f"{start_card} need {needed} cards, and decks {rules.decks} gives {held}.",
        )
