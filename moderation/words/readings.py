"""The ways to read a text, with its disguises taken off."""

import unicodedata
from collections.abc import Iterator

import regex
from anyascii import anyascii

Reading = tuple[str, ...]  # Words, in lower case.

_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*|\p{So}")
_NEW_WORD = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})")
# Other scripts are not transliterated, as their real names would then spell rude words.
_STYLED = regex.compile(r"[[\p{Latin}\U0001F130-\U0001F189\U0001F1E6-\U0001F1FF]--[A-z]]", regex.V1)
_ACCENTS = regex.compile(r"(?<=[A-Za-z])\p{M}+")
_LOOK_ALIKES = str.maketrans(
    "АВСЕНІЈКМОРЅТХУасеіјкорѕухԁһΑΒΕΗΙΚΜΝΟΡΤΥΧΖαεικνορτυχ",
    "ABCEHIJKMOPSTXYaceijkopsyxdhABEHIKMNOPTYXZaeikvoptux",
)
_AS_CYRILLIC = str.maketrans("acekopxy", "асекорху")
_MIXED = regex.compile(r"\p{Latin}[\p{Cyrillic}\p{Greek}]|[\p{Cyrillic}\p{Greek}]\p{Latin}")
_DIGITS_AS_LETTERS = str.maketrans("013456789@$!|+€", "oieasgtbgasiite")
_NUMBER = regex.compile(r"(?<![\p{L}\d@$])\d{2,}(?![\p{L}\d@$])")
_ENDING = regex.compile(r"[\d!]+(?![\p{L}\d!@$])")
_BLANKED = regex.compile(r"(?<=\p{L})[*#](?=\p{L})")


def plain(text: str) -> str:
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def words_of(text: str) -> Reading:
    return tuple(_WORD.findall(text.casefold()))


def readings_of(text: str) -> set[Reading]:
    """`text` is `plain`."""
    spellings = {each for spelling in _alphabets(text) for each in _with_letters(spelling)}
    spellings |= {_NEW_WORD.sub(" ", spelling) for spelling in spellings}
    found = set(map(words_of, spellings))
    return found | set(map(_spelled_out, found))


def _alphabets(text: str) -> Iterator[str]:
    yield text
    if text.isascii():
        return
    latin = _ACCENTS.sub("", _STYLED.sub(lambda letter: anyascii(letter[0]), text))
    yield latin
    if _MIXED.search(latin):
        yield latin.translate(_LOOK_ALIKES)
        yield text.lower().translate(_AS_CYRILLIC)


def _with_letters(text: str) -> Iterator[str]:
    """Read digits and signs as the letters that they may stand for."""
    yield text
    for part in _NUMBER.sub(" ", text), _ENDING.sub(" ", text):
        yield part.translate(_DIGITS_AS_LETTERS)
        yield part.replace("1", "l").translate(_DIGITS_AS_LETTERS)
    if _BLANKED.search(text):
        yield from (_BLANKED.sub(vowel, text) for vowel in "aeiou")


def _spelled_out(words: Reading) -> Reading:
    """Join each run of single letters into a word."""
    joined: list[str] = []
    for before, word in zip(("", *words), words, strict=False):
        if len(before) == len(word) == 1:
            joined[-1] += word
        else:
            joined.append(word)
    return tuple(joined)
