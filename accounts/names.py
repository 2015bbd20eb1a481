"""What people may call themselves."""

import random
import re
import unicodedata

import regex
from django.core.exceptions import ValidationError

from accounts.signals import name_proposed
from config.lib.refusals import RUDE_NAME

NAMELESS = "Former player"
BOT_MARK = " (bot)"
MAX_NAME = 40
MAX_USERNAME = 64

_USERNAME = re.compile(r"[a-z0-9_.@+-]+")
_DIGITS_OF_A_PHONE_NUMBER = 7

# Unicode's properties come from `regex`, since `unicodedata` lacks most of these.
_UNPRINTABLE = regex.compile(
    r"[\p{Cc}\p{Cs}\p{Co}\p{Zl}\p{Zp}\ufff9-\ufffb[\p{Cf}&&\p{Default_Ignorable_Code_Point}]]",
    regex.V1,
)
# The invisible characters that writing needs, in the places where it needs them.
_NEEDED = regex.compile(
    r"""
      \p{Join_Control}  # Persian, Indic scripts and emoji
    | \U0001F3F4 [\U000E0030-\U000E0039\U000E0061-\U000E007A]{3,7} \U000E007F  # a region's flag
    | (?<=\p{Line_Break=Complex_Context}) [\u200b\u2060]  # between words in Khmer, Thai and others
    | (?<=\p{Script=Mongolian}) \u180e  # the vowel separator
    | (?<=\p{Script=Duployan}) [\U0001BCA0-\U0001BCA3]
    """,
    regex.VERBOSE,
)
# A mark only steers the punctuation beside it, as a right-to-left letter itself does.
_DIRECTION_MARK = regex.compile(r"[\u061c\u200e\u200f]")
_RIGHT_TO_LEFT = regex.compile(r"[\p{L}&&[\p{Bidi_Class=R}\p{Bidi_Class=AL}]]", regex.V1)
_VISIBLE = regex.compile(
    r"[^\p{Z}\p{M}\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\p{Noncharacter_Code_Point}"
    # No property marks these blanks: one of Braille, two hieroglyphs and a notehead.
    r"\u2800\U00013441\U00013442\U0001D159]"
)
_BLANK_IN_A_RECORD = "\u115f\u1160\u2800\u3164\uffa0\u200c\u200d"

_MOODS = ("Bold", "Brisk", "Calm", "Clever", "Jolly", "Keen", "Lucky", "Merry", "Sly", "Swift")
_ANIMALS = ("Badger", "Crane", "Fox", "Hare", "Heron", "Lynx", "Mole", "Otter", "Owl", "Wren")


def generate_name() -> str:
    return f"{random.choice(_MOODS)} {random.choice(_ANIMALS)} {random.randrange(10, 100)}"


def name_for(username: str) -> str:
    """Everyone sees a name, so a username that is an address or a phone number gives none."""
    is_private = "@" in username or sum(map(str.isdigit, username)) >= _DIGITS_OF_A_PHONE_NUMBER
    return generate_name() if is_private else username[:MAX_NAME]


def is_visible(text: str) -> bool:
    return _VISIBLE.search(text) is not None


def validate_name(name: str) -> None:
    """For the name of a person, a table or anything else that others see."""
    validate_private_name(name)
    name_proposed.send(None, name=name, bot=False)


def validate_bots_name(name: str) -> None:
    validate_private_name(name)
    name_proposed.send(None, name=name, bot=True)


def is_rude(name: str) -> bool:
    try:
        name_proposed.send(None, name=name, bot=True)
    except ValidationError as error:
        return error.code == "rude"
    return False


def validate_private_name(name: str) -> None:
    _check_name(name, visible=is_visible(name))


def validate_recorded_name(name: str) -> None:
    """Older versions let some invisible names through, and their records must still open."""
    blank = (unicodedata.category(char)[0] in "ZM" or char in _BLANK_IN_A_RECORD for char in name)
    _check_name(name, visible=not all(blank))


def _check_name(name: str, *, visible: bool) -> None:
    rest = _NEEDED.sub("", name)
    if _RIGHT_TO_LEFT.search(name):
        rest = _DIRECTION_MARK.sub("", rest)
    if _UNPRINTABLE.search(rest):
        raise ValidationError(
            "Must not contain control or text-direction characters.", "unprintable"
        )
    if not visible:
        raise ValidationError("Must contain a visible character.", "blank")
    _refuse_rudeness(name)


def normalize_username(username: str) -> str:
    return username.strip().lower()


def validate_username(username: str) -> None:
    if not _USERNAME.fullmatch(normalize_username(username)):
        raise ValidationError(
            "Must consist of the letters a to z, digits and _ . @ + -", "invalid_characters"
        )
    _refuse_rudeness(username)


def validate_players_username(username: str, *, bot: bool = False) -> None:
    """Only `createsuperuser` may give a username such as "admin"."""
    validate_username(username)
    # Nobody chooses the domain of their address.
    chosen = re.sub(r"@[^@.]+\.[^@]+$", "", normalize_username(username))
    name_proposed.send(None, name=chosen, bot=bot)


def _refuse_rudeness(text: str) -> None:
    if RUDE_NAME.search(text):
        raise ValidationError(
            "Must not contain the game's rude name: app stores object to it.", "rude"
        )
