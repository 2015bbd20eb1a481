"""Finding the entries of a list in a reading."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from moderation.words.readings import Reading, plain, words_of

LONGEST_PHRASE = 5  # In words.

_STRETCHED = re.compile(r"(.)\1{2,}")


class WordList:
    """An entry is a word or a phrase. Between stars, it is also found inside a longer word."""

    def __init__(self, entries: Iterable[str]) -> None:
        self.words: set[str] = set()
        self.phrases: set[str] = set()
        parts = []
        for entry in entries:
            words = words_of(plain(entry))
            joined = "".join(words)
            self.words.add(joined)
            if len(words) > 1 or entry.startswith("*"):
                self.phrases.add(joined)
            if joined and entry.startswith("*"):
                parts.append(_stretchable(joined))
        self.words.discard("")
        self._parts = re.compile("|".join(parts) or "(?!)")

    def found_in(self, reading: Reading) -> bool:
        if any(self.has(word) or self._parts.search(word) for word in reading):
            return True
        return not self.phrases.isdisjoint(_runs(reading))

    def has(self, word: str) -> bool:
        """A doubled letter is not taken for a stretched one, as many real names have one."""
        if not _STRETCHED.search(word):
            return word in self.words
        return any(
            _STRETCHED.sub(short, word) in self.words for short in (r"\1", r"\1\1", r"\g<0>")
        )


def _stretchable(word: str) -> str:
    runs = ((re.escape(letter), len(list(run))) for letter, run in groupby(word))
    return "".join(letter * count + "++" for letter, count in runs)


def _runs(reading: Reading) -> Iterator[str]:
    for start in range(len(reading)):
        for end in range(start + 2, min(start + LONGEST_PHRASE, len(reading)) + 1):
            yield "".join(reading[start:end])
