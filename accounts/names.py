"""What people may call themselves."""

import random
import re
import unicodedata

from django.core.exceptions import ValidationError

from config.lib.refusals import RUDE_NAME

NAMELESS = "Former player"
MAX_NAME = 40
MAX_USERNAME = 64

_USERNAME = re.compile(r"[a-z0-9_.@+-]+")
_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and emoji need these two.
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co", "Zl", "Zp")

_MOODS = ("Bold", "Brisk", "Calm", "Clever", "Jolly", "Keen", "Lucky", "Merry", "Sly", "Swift")
_ANIMALS = ("Badger", "Crane", "Fox", "Hare", "Heron", "Lynx", "Mole", "Otter", "Owl", "Wren")


def generate_name() -> str:
    return f"{random.choice(_MOODS)} {random.choice(_ANIMALS)} {random.randrange(10, 100)}"


def validate_name(name: str) -> None:
    if any(unicodedata.category(char) in _UNPRINTABLE and char not in _JOINERS for char in name):
        raise ValidationError("Must not contain control or text-direction characters.")
    if all(
        unicodedata.category(char)[0] in "ZM" or char in _BLANK_LETTERS + _JOINERS for char in name
    ):
        raise ValidationError("Must contain a visible character.")
    _refuse_rudeness(name)


def normalize_username(username: str) -> str:
    return username.strip().lower()


def validate_username(username: str) -> None:
    if not _USERNAME.fullmatch(normalize_username(username)):
        raise ValidationError("Must consist of the letters a to z, digits and _ . @ + -")
    _refuse_rudeness(username)


def _refuse_rudeness(text: str) -> None:
    if RUDE_NAME.search(text):
        raise ValidationError("Must not contain the game's rude name: app stores object to it.")
