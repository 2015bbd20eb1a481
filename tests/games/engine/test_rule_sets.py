import pytest

from games.engine.cards import RANKS, read_card, read_rank
from games.engine.errors import Invalid
from games.engine.powers import POWERS, Power
from games.engine.rule_sets import RULE_SETS, house_rules
from games.engine.rules import Rules
from tests.games.engine.table import at, cards, refused


@pytest.mark.parametrize(
    ("option", "classic", "wild", "royal"),
    [
        ("first_player", "first_seat", "first_seat", "lowest_card"),
        ("voluntary_pick_up", True, True, False),
        ("auto_pick_up", False, False, True),
        ("skips_stack", False, False, True),
        ("match_drawn", False, False, True),
        ("reveal_failed_flip", True, True, False),
        ("invert_lasts", "game", "game", "game"),
    ],
)
def test_the_options_of_each_rule_set(option, classic, wild, royal):
    values = {name: getattr(RULE_SETS[name], option) for name in ("classic", "wild", "royal")}
    assert values == {"classic": classic, "wild": wild, "royal": royal}


@pytest.mark.parametrize(
    ("rule_set", "powers", "order"),
    [
        ("classic", "2 reset, T burn", "3456789JQKA"),
        ("wild", "2 reset, T burn, 7 lower, 8 skip, 9 invisible, J reverse", "345678JQKA"),
        (
            "royal",
            "A recycle, 4 invert, 5 skip, 6 reverse, J invisible, Q burn, K reset, X vengeance",
            "A23456789T",
        ),
    ],
)
def test_the_powers_and_order_of_each_rule_set(rule_set, powers, order):
    assert RULE_SETS[rule_set].powers == dict(pair.split() for pair in powers.split(","))
    assert "".join(RULE_SETS[rule_set].order) == order


def test_a_table_may_override_any_option_and_powers_are_replaced_whole():
    rules = house_rules("royal", 2, {"powers": {"3": "burn"}, "skips_stack": False})
    assert (rules.powers, rules.skips_stack, rules.match_drawn) == ({"3": "burn"}, False, True)


@pytest.mark.parametrize(
    ("players", "overrides", "pointer"),
    [
        (2, {"powers": {"2": "recycle", "3": "recycle"}}, "/powers"),
        (2, {"powers": {"X": "skip"}}, "/powers/X"),
        (2, {"powers": dict.fromkeys(RANKS[1:], "reset")}, "/powers"),
        (6, {"decks": 1}, "/decks"),
    ],
)
def test_the_limits_on_house_rules(players, overrides, pointer):
    with pytest.raises(Invalid) as caught:
        house_rules("classic", players, overrides)
    assert caught.value.pointer == pointer


def test_two_ranks_in_the_order_are_enough():
    rules = house_rules("classic", 2, {"powers": dict.fromkeys(RANKS[2:], "reset")})
    assert rules.order == ("2", "3")


@pytest.mark.parametrize(
    ("rule_set", "players", "overrides", "size"),
    [
        ("classic", 5, {}, 52),
        ("royal", 5, {}, 54),
        ("classic", 6, {}, 104),
        ("royal", 9, {}, 108),
        ("classic", 2, {"decks": 2}, 104),
    ],
)
def test_jokers_come_with_a_power_and_a_second_pack_with_six_players(
    rule_set, players, overrides, size
):
    assert len(house_rules(rule_set, players, overrides).full_deck()) == size


def test_twins_are_interchangeable_and_count_one_for_one():
    table = at("classic", hands=["7H 7H 9C", "8C"], rules={"decks": 2})
    assert table.play("7H").hand(0) == cards("7H 9C")
    assert table.play("7H 7H").hand(0) == cards("9C")
    with refused("cards_not_held"):
        table.play("9C 9C")


@pytest.mark.parametrize("text", ["TH", "10h", "th", "10♥", " TH ", "10 ♥\ufe0f"])
def test_cards_are_read_as_people_type_them(text):
    assert read_card(text) == "TH"


@pytest.mark.parametrize("text", ["", "T", "1H", "XH", "7R", "THH", "\x00"])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(Invalid, match="is not a card"):
        read_card(text)


def test_ranks_are_read_as_people_type_them():
    assert [read_rank(text) for text in ("10", " q", "x")] == ["T", "Q", "X"]
    for text in ("", "23", "1"):
        with pytest.raises(Invalid, match="is not a rank"):
            read_rank(text)


def test_options_stored_before_another_existed_take_its_default():
    assert Rules.from_dict({"powers": {"2": "reset", "T": "burn"}}) == RULE_SETS["classic"]


def test_the_table_of_powers_has_every_power():
    assert list(POWERS) == list(Power)
