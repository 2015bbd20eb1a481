"""Why the server will not do something. `http/problems.py` gives each code its status."""

import re
from collections.abc import Sequence
from typing import Any

# No answer uses the game's rude name, even where it quotes the request.
RUDE_NAME = re.compile("shithead", re.IGNORECASE)


class Refusal(Exception):
    """`code` is for programs and never changes. `detail` is for people."""

    def __init__(self, code: str, detail: str, *, retry_after: int = 2) -> None:
        super().__init__(detail)
        self.code, self.detail, self.retry_after = code, detail, retry_after
        self.errors: Sequence[tuple[str, str]] = ()  # A JSON pointer, and what is wrong there.
        self.extra: dict[str, Any] = {}  # What a view adds to the answer.


def invalid(pointer: str, detail: str) -> Refusal:
    """One wrong field, at a JSON pointer such as `/rules/decks`. The empty pointer is the body."""
    return invalid_fields([(pointer, detail)])


def invalid_fields(errors: Sequence[tuple[str, str]]) -> Refusal:
    summary = " ".join(
        f"{pointer[1:].replace('/', '.')}: {detail}" if pointer else detail
        for pointer, detail in errors[:3]
    )
    refusal = Refusal("invalid", summary)
    refusal.errors = errors
    return refusal


def pointer_to(parent: str, key: object) -> str:
    return f"{parent}/{str(key).replace('~', '~0').replace('/', '~1')}"
