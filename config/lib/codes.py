"""Codes that people read out and type."""

import secrets
import unicodedata
from typing import Any

from django.db.models import QuerySet

# Codes leave out 0, O, 1, I and L, which people mix up, and vowels, which could spell words.
LETTERS = "23456789BCDFGHJKMNPQRSTVWXYZ"


def generate(length: int) -> str:
    return from_number(secrets.randbelow(len(LETTERS) ** length), length)


def unused(rows: QuerySet[Any], column: str, length: int) -> str:
    while True:
        code = generate(length)
        if not rows.filter(**{column: code}).exists():
            return code


def from_number(number: int, length: int) -> str:
    return "".join(LETTERS[number // len(LETTERS) ** at % len(LETTERS)] for at in range(length))


def as_typed(code: str) -> str:
    """Only letters and digits count. Keyboards add dashes, invisible marks and wide letters."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code))).upper()
