"""The lists in this file are model-labelled."""

# ruff: noqa: RUF001
from pathlib import Path

import pytest

from accounts import names
from moderation.words.filter import Filter

FILTER = Filter({})
REAL = Path(__file__).with_name("real_names.txt").read_text(encoding="utf-8").splitlines()

RUDE = [
    *("fuck", "Fuckface", "MotherFucker99", "xXcuntXx", "Big Dick", "dickhead", "cocksucker"),
    *("ShitLord", "shitlord", "piece of shit", "BigAssHole", "suck my toes", "Heil Hitler"),
    *("sh1t", "5h1t", "a55", "@$$hole", "b!tch", "n1gg3r", "s1ut", "sh1t99", "f*ck", "c#nt"),
    *("f u c k", "f.u.c.k", "S-H-I-T", "f_a_g", "fu ck", "fuuuuck", "shiiiit", "asssss", "phuck"),
    *("ｆｕｃｋ", "𝐟𝐮𝐜𝐤", "ⓕⓤⓒⓚ", "🅵🆄🅲🅺", "ꜰᴜᴄᴋ", "fück", "f̶u̶c̶k̶", "fu\u200dck", "♠ass♠", "🖕"),
    *("fuсk", "ѕhіt", "nіggеr", "ΑSS", "xуй", "хуй", "Пиздец", "傻逼", "操你妈123", "씨발놈아"),
    *("Hurensohn", "hijo de puta", "Kurwa", "connard", "vaffanculo", "شرموطة", "オマンコ"),
]
RESERVED = [
    *("Admin", "admin_7", "4dm1n", "Аdmin", "A d m i n", "TheAdmin", "adminteam", "Moderator Bo"),
    *("Palace Support", "palacesupport", "Support", "Game Staff", "Official", "Ada [mod]"),
    *("System", "Former player", "Администратор", "管理员"),
]
BOTS = ["Bot", "Bot 1", "B0T 2", "Hard bot", "Ada (bot)"]
FINE = [
    *("Dick Van Dyke", "Scunthorpe", "Penistone", "Cockburn", "Phúc Bích", "Yamashita", "Kshitij"),
    *("Nigeria", "Niger", "Sussex", "Assange", "Cumming", "Pornchai", "Semen Petrenko", "Ana L"),
    *("Kike García", "Río Negro", "Bonner", "Tiit", "Shiite", "Philip K. Dick", "Jan de Cock"),
    *("Badminton", "Support Ukraine", "Leopold Staff", "Ben Bot", "Abbott", "Palace", "Modesty"),
    *("Classic 455", "Friday night", "Hard core", "山下 智久", "Мандарин", "김시발", "Ada 1985"),
]


@pytest.mark.parametrize(
    ("objection", "given"), [("rude", RUDE), ("reserved", RESERVED + BOTS), (None, FINE)]
)
def test_names_are_judged_through_their_disguises(objection, given):
    assert [name for name in given if FILTER.objection_to(name) != objection] == []


def test_a_bot_may_say_that_it_is_one_and_no_more():
    assert {FILTER.objection_to(name, bot=True) for name in BOTS} == {None}
    assert {FILTER.objection_to(name, bot=True) for name in RESERVED} == {"reserved"}


def test_real_names_and_places_that_hold_a_rude_word_pass():
    real = [name for name in REAL if not name.startswith("#")]
    assert len(real) > 1400
    assert [name for name in real if FILTER.objection_to(name)] == []


def test_generated_names_pass():
    assert not any(FILTER.objection_to(names.generate_name()) for _ in range(2000))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("You faggot!", "You f*****!"),
        ("what a n1gg3r move", "what a n***** move"),
        ("f a g", "f****"),
        ("Oh shit, a snigger from Nigeria", None),
        ("see https://example.com/fag?a=1 and fag.example.com/x", None),
    ],
)
def test_only_slurs_are_masked_and_no_link(text, shown):
    assert FILTER.mask_slurs(text) == (shown or text)
