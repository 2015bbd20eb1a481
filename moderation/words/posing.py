"""Names that pose as staff or as a bot, with words that are harmless in other company.

"Palace Support" and "Ada [staff]" pose. "Support Ukraine" and "Leopold Staff" do not.
"""

import re

from moderation.words.readings import Reading

_FILLER = (
    "palace|the|game|server|site|app|team|help|desk|customer|player|account|tech|real|head|chief"
    "|easy|normal|hard|x"
)


class Role:
    def __init__(self, words: str) -> None:
        any_words = f"(?:{_FILLER}|{words})*"
        self._whole = re.compile(f"{any_words}(?:{words}){any_words}")
        self._badge = re.compile(rf"[\[(<{{]\s*(?:{words})\s*[\])>}}]", re.IGNORECASE)

    def is_claimed(self, name: str, readings: set[Reading]) -> bool:
        wholly = any(self._whole.fullmatch("".join(reading)) for reading in readings)
        return wholly or bool(self._badge.search(name))


STAFF = Role("admin|mod|staff|support|official|system|security")
BOT = Role("bot")
