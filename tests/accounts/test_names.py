import pytest
import regex

from accounts import names
from accounts.models import User
from tests.client import refusal
from tests.games.tables import Table, ok


def flag(region):
    return "\U0001f3f4" + "".join(chr(0xE0000 + ord(char)) for char in region) + "\U000e007f"


REAL = {
    "England": flag("gbeng"),
    "Wales": f"Dai {flag('gbwls')}",
    "keycap": "1\ufe0f\u20e3",
    "rainbow flag": "\U0001f3f3\ufe0f\u200d\U0001f308",
    "an emoji of the future": "\U0001fc00",
    "Persian": "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627",
    "Hebrew with a mark": "\u05d3\u05df!\u200f",
    "Arabic number sign": "\u0600\u0661\u0662",
    "Syriac abbreviation": "\u070f\u0721\u072a",
    "Khmer words": "\u179f\u17bb\u1781\u200b\u178a\u17b6\u179a\u17c9\u17b6",
    "Mongolian": "\u182c\u1820\u1837\u180e\u1820",
    "Japanese variant": "\u845b\U000e0100\u57ce",
}
UNFIT = {
    "reserved": "\u2065",
    "reserved tag": "\U000e0002",
    "noncharacter": "\uffff",
    "selector": "\ufe0f",
    "notehead": "\U0001d159",
    "loose tags": "Ada\U000e0061\U000e007f",
    "text in a flag": flag("a hidden sentence"),
    "unended flag": flag("gbeng")[:-1],
    "hidden space": "A\u200bda",
    "stray mark": "Ada\u200f",
    "override": "\u05d3\u05df\u202e",
}


@pytest.mark.parametrize("name", REAL.values(), ids=REAL)
def test_what_real_scripts_and_emoji_need_is_accepted(person, name):
    assert ok(person(name).get("/me"))["name"] == name


@pytest.mark.parametrize("name", UNFIT.values(), ids=UNFIT)
def test_an_invisible_name_or_a_hidden_part_is_refused(anonymous, name):
    assert refusal(anonymous.post("/auth/guest", {"name": name})) == "invalid /name"


def test_nothing_that_unicode_calls_ignorable_is_visible():
    everything = "".join(map(chr, [*range(0x20000), *range(0xE0000, 0xE1000)]))
    ignorable = "".join(regex.findall(r"\p{Default_Ignorable_Code_Point}", everything))
    assert len(ignorable) > 4000
    assert not names.is_visible(ignorable)


def test_a_stored_name_stays_and_records_open_with_old_names_and_new(person):
    old, new = person(), person(REAL["England"])
    User.objects.filter(pk=old.id).update(name="\u2065")
    assert ok(old.put("/me/email", {"email": "old@example.com"}))["name"] == "\u2065"
    table = Table(old, new)
    ok(table.move(new, "resign"))
    imported = ok(old.post("/replays", ok(old.get(f"{table.path}/export"))))
    assert {seat["name"] for seat in imported["seats"]} == {"\u2065", REAL["England"]}
