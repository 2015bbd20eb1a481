"""The rulebook in the API, and its agreement with the other words for rules."""

import random

import pytest

from games.bots.random_rules import random_rules
from games.engine.powers import Power
from games.engine.rule_sets import RULE_SETS, house_rules
from games.presenters.powers import POWER_WORDS
from games.presenters.rule_sets import describe_house_rules
from tests.games.tables import Table, ok, position


def texts(book):
    return {rule["code"]: rule["text"] for part in book["sections"] for rule in part["rules"]}


def described(rule_set="classic", **changes):
    return describe_house_rules(rule_set, house_rules(rule_set, 2, changes), 2)


def test_the_table_its_invitation_and_the_form_have_one_rulebook(ada, anonymous):
    terms = {"rule_set": "vandtia", "rules": {"cut_in": True}, "players": 6}
    table = Table(ada, public=True, **terms)
    book = ok(ada.get(f"{table.path}/rulebook"))
    assert {"chance_stuck", "cut_in_true", "power_again_2"} < set(texts(book))
    assert ok(anonymous.get(f"{table.path}/rulebook")) == book
    assert ok(anonymous.get(f"/invites/{table.code}"))["rulebook"] == book
    assert ok(anonymous.post("/rule-sets/describe", terms))["rulebook"] == book
    [row] = ok(anonymous.get("/tables"))["results"]
    assert "rulebook" not in row


def test_a_share_link_opens_the_rulebook(ada, bob, anonymous):
    table = Table(ada, bob, position=position("3C", "4C"))
    ok(table.play(ada, "3C"))
    path, key = f"{table.path}/rulebook", ok(ada.post(f"{table.path}/share"))["key"]
    assert ok(anonymous.get(f"{path}?key={key}")) == ok(ada.get(path))
    assert anonymous.get(f"{path}?key=wrong").status_code == 404


def test_a_game_from_a_position_says_nothing_of_a_deal(ada, bob):
    start = position("3C", "4C") | {"inverted": True}
    table = Table(ada, bob, position=start, rules={"lead_lowest": True, "invert_lasts": "pile"})
    sections = {it["id"]: it["rules"] for it in ok(ada.get(f"{table.path}/rulebook"))["sections"]}
    codes = [rule["code"] for rule in sections["deal"]]
    assert codes == ["position", "position_inverted", "invert_lasts_pile"]


def test_every_power_has_words():
    assert list(POWER_WORDS) == list(Power)


@pytest.mark.parametrize("seed", range(20))
def test_differences_and_powers_are_worded_as_the_rulebook_is(seed):
    rule_set = list(RULE_SETS)[seed % len(RULE_SETS)]
    answer = describe_house_rules(rule_set, random_rules(random.Random(seed), 2), 2)
    book = texts(answer["rulebook"])
    for power in answer["powers"] + answer["second_powers"]:
        text = book[f"power_{power['power']}_{power['rank']}"]
        assert text.lower().endswith(power["description"].lower())
    for difference in answer["differences"]:
        code, sentence = difference["code"], difference["description"]
        if code.endswith("_set"):
            assert (sentence in book.values()) != ("makes no difference" in sentence)
        elif code in book:
            assert book[code].startswith(sentence)
        else:
            is_off = code.endswith(("_removed", "_false", "_never", "_off"))
            assert is_off or "makes no difference" in sentence


@pytest.mark.parametrize(
    ("changes", "sentences"),
    [
        (
            {"powers": {"2": "reset", "3": "invisible", "T": "burn"}, "never_on": {"3": ["7"]}},
            [
                "Threes have the invisible power: each goes on anything but sevens. "
                "The card beneath it is still the one to beat.",
                "Threes never go on sevens.",
            ],
        ),
        (
            {"powers": {"2": "reset", "9": "burn", "T": "burn"}, "after_burn": "next"},
            [
                "Nines have the burn power: each goes on anything. The pile leaves the game.",
                "After a burn, the next player starts a new pile.",
            ],
        ),
        (
            {"never_on": {"Q": ["K"]}, "also_on": {"Q": ["K", "A"]}},
            ["Queens never go on kings.", "Queens also go on aces."],
        ),
        (
            {"never_on": {"X": ["7"]}},
            ["The rule that jokers never go on sevens makes no difference at this table."],
        ),
        (
            {"skips_stack": True},
            [
                "Each skip card makes one player miss a turn. "
                "That makes no difference at this table."
            ],
        ),
    ],
)
def test_no_difference_contradicts_another(changes, sentences):
    assert [it["description"] for it in described(**changes)["differences"]] == sentences


def test_a_second_power_that_became_the_first_is_not_denied():
    answer = described("vandtia", powers={"2": "again", "T": "burn"}, second_powers={})
    assert [it["description"] for it in answer["differences"]] == [
        "Twos have the again power: you move again, on the same pile.",
        "Twos have no second power.",
    ]
