"""Judges names, and masks slurs in messages."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise

import regex

from config.lib.refusals import outside_links
from moderation.words import posing
from moderation.words.readings import plain, readings_of
from moderation.words.word_list import WordList

LISTS = ("ldnoobw", "rude", "slurs", "mild", "affixes", "titles", "allowed")

# Letters that are spelled out with gaps, or else a word with whatever may stand for its letters.
_SPAN = regex.compile(
    r"(?<![\w'])(?:[\w@$][ .\-]){2,}[\w@$](?!\w)|[\w@$\p{So}]+(?:[!|*#\p{Cf}]+[\w@$]+)*"
)


@cache
def built_in(name: str) -> tuple[str, ...]:
    text = files(__package__).joinpath("lists", f"{name}.txt").read_text(encoding="utf-8")
    return tuple(line for line in text.splitlines() if line and not line.startswith("#"))


class Filter:
    """The built-in lists, with the entries that staff have added to each, by its name."""

    def __init__(self, added: Mapping[str, Sequence[str]]) -> None:
        def entries(*names: str) -> list[str]:
            return [it for name in names for it in (*built_in(name), *added.get(name, ()))]

        self._rude = WordList(entries("ldnoobw", "rude", "slurs"))
        self._slurs = WordList(entries("slurs"))
        self._mild = WordList(entries("mild"))
        self._titles = WordList(entries("titles"))
        self._affixes = set(entries("affixes"))
        self._allowed = regex.compile("|".join(_patterns(entries("allowed"))), regex.IGNORECASE)

    def objection_to(self, name: str, *, bot: bool = False) -> str | None:
        """`rude`, `reserved` or None. A bot's name may say that it is one."""
        name = self._allowed.sub(" ok ", plain(name))
        readings = readings_of(name)
        for reading in readings:
            if self._rude.found_in(reading) or self._has_a_compound(reading):
                return "rude"
        roles = [posing.STAFF] if bot else [posing.STAFF, posing.BOT]
        claims_a_role = any(role.is_claimed(name, readings) for role in roles)
        return "reserved" if claims_a_role or any(map(self._titles.found_in, readings)) else None

    def mask_slurs(self, text: str) -> str:
        return outside_links(lambda part: _SPAN.sub(self._masked, part), text)

    def _masked(self, span: regex.Match[str]) -> str:
        readings = readings_of(self._allowed.sub(" ", plain(span[0])))
        is_slur = any(map(self._slurs.found_in, readings))
        return span[0][0].ljust(len(span[0]), "*") if is_slur else span[0]

    def _has_a_compound(self, reading: tuple[str, ...]) -> bool:
        """Whether a rude or mild word has an affix, with or without a space between them."""
        pairs = list(pairwise(reading))
        pairs += [(word[:cut], word[cut:]) for word in reading for cut in range(2, len(word) - 1)]
        return any(
            affix in self._affixes and (self._rude.has(word) or self._mild.has(word))
            for pair in pairs
            for affix, word in (pair, pair[::-1])
        )


def _patterns(allowed: Iterable[str]) -> Iterable[str]:
    """The longest come first, since the first that fits is taken."""
    for entry in sorted(allowed, key=len, reverse=True):
        words = r"[\W_]*".join(map(regex.escape, plain(entry).strip("*").split()))
        yield words if entry.startswith("*") else rf"(?<!\p{{L}}){words}(?!\p{{L}})"
