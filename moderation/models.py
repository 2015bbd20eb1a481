from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.models import MAX_REASON, Report, User
from accounts.names import MAX_NAME
from moderation.words.readings import plain, words_of
from moderation.words.word_list import LONGEST_PHRASE


class Action(models.Model):
    """The log of what staff did. It outlives the people in it, but their names do not."""

    class Kind(models.TextChoices):
        DISMISS = "dismiss", "Dismissed a report"
        WARN = "warn", "Warned"
        MUTE = "mute", "Muted"
        UNMUTE = "unmute", "Lifted a mute"
        RENAME = "rename", "Renamed"
        UNLOCK_NAME = "unlock_name", "Unlocked a name"
        CLEAR_TABLE_NAME = "clear_table_name", "Cleared a table's name"
        SUSPEND = "suspend", "Suspended"
        LIFT = "lift", "Lifted a suspension"
        EXTEND_CLOCK = "extend_clock", "Extended a clock"
        VOID = "void", "Ended a game as void"
        SIGN_IN_CODE = "sign_in_code", "Gave a sign-in code"
        NOTICE = "notice", "Sent a notice"
        RESET_SECOND_FACTOR = "reset_second_factor", "Reset a second factor"

    at = models.DateTimeField(default=timezone.now)
    kind = models.CharField("action", max_length=24, choices=Kind)
    staff = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Empty for a command, and for the word filter.",
    )
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="staff_actions")
    report = models.ForeignKey(Report, models.SET_NULL, null=True, related_name="actions")
    game = models.UUIDField(null=True, db_index=True)
    reason = models.CharField(max_length=MAX_REASON)
    until = models.DateTimeField(null=True)
    former_name = models.CharField(max_length=MAX_NAME, blank=True)

    class Meta:
        verbose_name = "staff action"
        default_permissions = ("view",)
        permissions = [
            ("moderate", "Can close reports, and warn, mute, rename and suspend"),
            ("support", "Can see addresses and devices, mend games, and give sign-in codes"),
        ]

    def __str__(self) -> str:
        return self.get_kind_display()


class Word(models.Model):
    """An entry that staff have added to one of the filter's lists."""

    class Kind(models.TextChoices):
        RUDE = "rude", "Rude: refused in names"
        SLUR = "slurs", "A slur: refused in names, and masked in messages"
        TITLE = "titles", "Reserved: refused in names, as posing as staff"
        ALLOWED = "allowed", "Allowed, whatever the lists say"

    text = models.CharField(max_length=MAX_NAME, unique=True, help_text="A word or a phrase.")
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.RUDE)
    inside = models.BooleanField(
        "also inside longer words", default=False, help_text="This can catch real names."
    )

    def __str__(self) -> str:
        return self.text

    def clean(self) -> None:
        self.text = " ".join(plain(self.text).lower().split())
        words = words_of(self.text)
        if self.kind != self.Kind.ALLOWED and any(map(str.isdigit, self.text)):
            raise ValidationError({"text": "Use letters. Digits that stand for them are found."})
        if "*" in self.text or not 0 < len(words) <= LONGEST_PHRASE:
            raise ValidationError({"text": f"Give 1 to {LONGEST_PHRASE} words, with no stars."})
        if self.kind == self.Kind.SLUR and len(words) > 1:
            raise ValidationError({"text": "Only a single word can be masked."})


class NameCheck(models.Model):
    """How far the check of stored names has got. It has one row."""

    lists = models.CharField(max_length=64, help_text="A hash. Other lists start the check again.")
    after = models.UUIDField(null=True, help_text="The last user that was checked.")
    done = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "the check of stored names"


class Announcement(models.Model):
    """What everyone is shown. There is one at most, so a new one replaces it."""

    text = models.CharField(max_length=MAX_REASON, help_text="Plain text.")
    until = models.DateTimeField(
        null=True, blank=True, help_text="In UTC. With none, it stays until it is deleted."
    )

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.pk = 1
        super().save(*args, **kwargs)


class Day(models.Model):
    """A day's figures, in UTC. They are kept so that the front page counts no old game."""

    date = models.DateField(primary_key=True)
    players = models.PositiveIntegerField(null=True, help_text="Null if nobody counted that day.")
    monthly_players = models.PositiveIntegerField(null=True)
    started = models.PositiveIntegerField(default=0)
    finished = models.PositiveIntegerField(default=0)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.date)
