import random
import re

import pytest

from games.bots.random_rules import random_rules
from games.engine.rule_sets import RULE_SETS
from games.engine.rules import OPTIONS
from tests.client import refusal
from tests.games.tables import Table, ok


def describe(client, rule_set="classic", players=2, **rules):
    body = {"rule_set": rule_set, "players": players, "rules": rules}
    return client.post("/rule-sets/describe", body)


def told(answer):
    return [(it["code"], it["rank"], it["description"]) for it in answer["differences"]]


@pytest.mark.parametrize("players", [2, 9])
@pytest.mark.parametrize("rule_set", RULE_SETS)
def test_an_unchanged_rule_set_has_no_differences(anonymous, rule_set, players):
    assert told(ok(describe(anonymous, rule_set, players))) == []


def test_the_answer_has_every_option_and_the_order(anonymous):
    answer = ok(describe(anonymous, powers={"a": "recycle", "10": "burn", "x": "vengeance"}))
    assert list(answer["rules"]) == list(OPTIONS)
    assert ("".join(answer["order"]), answer["wild"]) == ("A23456789JQK", ["T", "X"])


def test_each_difference_is_a_sentence_with_a_code(anonymous):
    answer = describe(
        anonymous,
        "pub",
        powers={"2": "reset", "3": "invisible", "7": "lower", "9": "reverse", "T": "burn"},
        second_powers={"2": "again"},
        never_on={},
        also_on={"7": ["A", "q", "K"]},
        chance="stuck",
        cut_in=False,
        skips_stack=True,
        row_size=1,
    )
    assert told(ok(answer)) == [
        ("powers_removed", "8", "Eights do not have the skip power."),
        ("powers_set", "9", "Nines have the reverse power: the direction of play turns round."),
        (
            "second_powers_set",
            "2",
            "Twos also have the again power: you move again, on the same pile.",
        ),
        ("never_on_removed", "T", "There is no rule that tens never go on sevens."),
        ("also_on_set", "7", "Sevens also go on queens, kings or aces."),
        (
            "chance_stuck",
            None,
            "When nothing fits, you may take a chance on the draw pile's top card.",
        ),
        ("cut_in_false", None, "Nobody may cut in to complete four of a kind."),
        ("row_size", None, "Everyone gets 1 card face down and 1 face up."),
    ]


def test_a_deal_that_needs_a_second_pack_says_so(anonymous):
    answer = ok(describe(anonymous, players=5, row_size=4))
    assert told(answer)[0] == ("decks", None, "The game uses 2 packs.")


@pytest.mark.parametrize("seed", range(10))
def test_no_changed_option_goes_untold(anonymous, seed):
    rule_set = list(RULE_SETS)[seed % len(RULE_SETS)]
    rules, usual = random_rules(random.Random(seed), 2).to_dict(), RULE_SETS[rule_set].to_dict()
    answer = ok(describe(anonymous, rule_set, **rules))
    assert answer["rules"] == rules
    changed = {name for name in OPTIONS if rules[name] != usual[name]}
    assert {it["option"] for it in answer["differences"]} == changed


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"cut_in": True, "four_of_a_kind": "off"}, "cut_in four_of_a_kind"),
        ({"cut_in": True, "four_of_a_kind": "one_play"}, "cut_in four_of_a_kind"),
        ({"lead_lowest": True, "start_card": True}, "lead_lowest start_card"),
        ({"second_powers": {"5": "skip"}}, "second_powers powers"),
        ({"second_powers": {"T": "again"}}, "second_powers powers"),
        ({"powers": {"X": "vengeance"}, "second_powers": {"X": "skip"}}, "second_powers powers"),
        ({"powers": {"8": "skip"}, "second_powers": {"8": "skip"}}, "second_powers powers"),
        ({"powers": {"8": "skip"}, "second_powers": {"8": "again"}}, "second_powers powers"),
        ({"powers": {"8": "again"}, "second_powers": {"8": "skip"}}, "second_powers powers"),
        (
            {"players": 4, "row_size": 5, "start_card": True, "decks": 1},
            "row_size start_card decks",
        ),
        ({"players": 9, "row_size": 5}, "row_size hand_size decks"),
    ],
)
def test_a_contradiction_names_its_options(anonymous, rules, named):
    response = describe(anonymous, **rules)
    [error] = response.json()["errors"]
    assert (response.status_code, error["code"]) == (400, "invalid_rules")
    assert set(named.split()) <= set(re.findall(r"\w+", error["detail"]))


@pytest.mark.parametrize(
    ("rules", "pointer", "code"),
    [
        ({"never_on": {"T": ["seven"]}}, "/rules/never_on/T/0", "invalid_rank"),
        ({"never_on": {"T": "7"}}, "/rules/never_on/T", "not_a_list"),
        ({"also_on": {"T": ["7"] * 15}}, "/rules/also_on/T", "max_length"),
        ({"also_on": {str(n): [] for n in range(15)}}, "/rules/also_on", "max_length"),
        ({"also_on": {"T": ["7"], "10": ["8"]}}, "/rules/also_on/10", "duplicate"),
        ({"second_powers": {"2": "burn"}}, "/rules/second_powers/2", "invalid_choice"),
        ({"hand_size": 8}, "/rules/hand_size", "max_value"),
        ({"row_size": 0}, "/rules/row_size", "min_value"),
    ],
)
def test_a_wrong_value_is_pointed_at(anonymous, rules, pointer, code):
    [error] = describe(anonymous, **rules).json()["errors"]
    assert (error["pointer"], error["code"]) == (pointer, code)


def test_a_guest_sees_the_same_differences_before_joining(ada, anonymous):
    rules = {"never_on": {"T": ["7"]}, "swap": False}
    table = Table(ada, rules=rules, players=6)
    preview = ok(anonymous.get(f"/invites/{table.code}"))
    assert preview["differences"] == ok(describe(anonymous, players=6, **rules))["differences"]
    assert [code for code, *_ in told(preview)] == ["never_on_set", "swap_false"]


def test_a_form_can_be_drawn_from_the_options_alone(anonymous):
    listed = ok(anonymous.get("/rule-sets"))
    assert sorted(option["name"] for option in listed["options"]) == sorted(OPTIONS)
    for option in listed["options"]:
        values = [it["value"] for it in option["values"]]
        offered = {
            "boolean": [value == "true" for value in values],
            "choice": values,
            "integer": [option["minimum"], option["maximum"]],
            "ranks": [["3", "K"]],
            "power_by_rank": [{"2": value} for value in values],
            "ranks_by_rank": [{"2": ["3"]}],
        }[option["type"]]
        for value in offered:
            answer = ok(describe(anonymous, **{option["name"]: value}))
            assert answer["rules"][option["name"]] == value
        if option["type"] in ("boolean", "choice"):
            assert all(row["rules"][option["name"]] in offered for row in listed["results"])


def test_a_powers_sentence_is_true_under_the_other_options(anonymous):
    body = {"rule_set": "pub", "rules": {"after_burn": "next"}}
    powers = anonymous.post("/rule-sets/describe", body).json()["powers"]
    [ten] = [power["description"] for power in powers if power["rank"] == "T"]
    assert ten == "Goes on anything but sevens. The pile leaves the game."


def test_describing_has_a_rate(anonymous, rates):
    rates(visits=1)
    ok(anonymous.post("/rule-sets/describe", {}))
    assert refusal(anonymous.post("/rule-sets/describe", {})) == "rate_limited"
