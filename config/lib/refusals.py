"""Why the server will not do something. `http/problems.py` gives each code its status."""

import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

# No answer uses the game's rude name, even where it quotes the request. Only a link keeps it.
RUDE_NAME = re.compile("shithead", re.IGNORECASE)


# A link has a scheme, or else a host that is hard to take for two words around a full stop.
_LINK = re.compile(
    r"""(
      https?://\S+
    | (?<![\w.-]) (?: www\.\S+ | (?:[\w-]+\.)+ (?: [a-z]{2,}/ | (?:com|net|org|io|app)\b ) \S* )
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def mask_rude_name(text: str) -> str:
    return RUDE_NAME.sub("s***head", text)


def outside_links(mask: Callable[[str], str], text: str) -> str:
    """Mask a text, but for its links, which would no longer work."""
    parts = _LINK.split(text)
    parts[::2] = map(mask, parts[::2])
    return "".join(parts)


def mask_rude_name_in_message(text: str) -> str:
    return outside_links(mask_rude_name, text) if RUDE_NAME.search(text) else text


class FieldError(NamedTuple):
    pointer: str
    detail: str
    code: str
    params: dict[str, float]


class Refusal(Exception):
    """`code` is for programs and never changes. `detail` is for people."""

    def __init__(self, code: str, detail: str, *, retry_after: int = 2) -> None:
        super().__init__(detail)
        self.code, self.detail, self.retry_after = code, detail, retry_after
        self.errors: Sequence[FieldError] = ()
        self.extra: dict[str, Any] = {}  # What a view adds to the answer.


def invalid(pointer: str, detail: str, code: str = "invalid", **params: float) -> Refusal:
    """One wrong field, at a JSON pointer such as `/rules/decks`. The empty pointer is the body.

    An app words the error in its own language from `code` and `params`; see docs/clients/api.md.
    """
    return invalid_fields([FieldError(pointer, detail, code, params)])


def invalid_fields(errors: Sequence[FieldError]) -> Refusal:
    summary = " ".join(
        f"{pointer[1:].replace('/', '.')}: {detail}" if pointer else detail
        for pointer, detail, *_ in errors[:3]
    )
    refusal = Refusal("invalid", summary)
    refusal.errors = errors
    return refusal


def pointer_to(parent: str, key: object) -> str:
    return f"{parent}/{str(key).replace('~', '~0').replace('/', '~1')}"


def check_at_most(pointer: str, value: float, most: int, detail: str) -> None:
    if value > most:
        raise invalid(pointer, detail, "max_value", max_value=most)
