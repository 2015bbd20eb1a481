from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import models

from accounts.names import BOT_MARK, NAMELESS
from games.engine.history import Entry, Source
from games.engine.moves import MoveType
from games.engine.plan import Plan
from games.engine.record import EXTERNAL
from games.models.json_text import JsonTextField


class Autopilot(models.TextChoices):
    OFF = "off"
    FORCED = "forced"
    PLAN = "plan"
    FULL = "full"

    @classmethod
    def starting_modes(cls) -> list[str]:
        """Those that a seat may start in. Each does more than the one before."""
        return [cls.OFF.value, cls.FORCED.value, cls.PLAN.value]


class OutBy(models.TextChoices):
    CARDS = "cards"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"
    END = "end"


class Seat(models.Model):
    """Who sits where. An open seat has no row, and numbers are fixed at the deal."""

    # The two unique constraints index the two foreign keys.
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="seats",
        db_index=False,
    )
    bot = models.CharField(max_length=16, blank=True, help_text="The level, if a bot sits here.")
    external = models.BooleanField(default=False, help_text="Its user is, or was, a bot account.")
    label = models.CharField(max_length=64, blank=True, help_text="The name, if no user gives it.")
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    gave_up = models.CharField(
        max_length=8, blank=True, help_text="`resigned` or `timeout`, if that gave the place."
    )
    autopilot = models.CharField(max_length=8, choices=Autopilot, default=Autopilot.OFF)
    plan = JsonTextField(
        null=True, blank=True, help_text="For the mode `plan`, unless the default."
    )
    after_plan = JsonTextField(
        null=True, blank=True, help_text="The mode and plan to go back to, if not `forced`."
    )
    stand_in = models.BooleanField(default=False, help_text="The server moves for an absent owner.")
    lapses_at = models.DateTimeField(
        null=True, blank=True, help_text="When a quick table stops holding this seat."
    )
    last_read = models.PositiveIntegerField(default=0, help_text="The number of a message.")
    # These two repeat what the game's row says, so that no query need read all of a user's games.
    behind = models.BooleanField(default=False, help_text="`last_read` is not the last message.")
    over_at = models.DateTimeField(
        null=True, blank=True, help_text="The game's `active_at`, once it is finished or cancelled."
    )
    suspended = models.BooleanField(
        default=False, help_text="Its owner was suspended during the game, so it gains no rating."
    )
    skill_before = models.JSONField(null=True, blank=True, help_text="[mu, sigma], if rated.")
    skill_after = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="seat_number"),
            models.UniqueConstraint(fields=["user", "game"], name="seat_user"),
        ]
        indexes = [
            models.Index(fields=["user", "over_at"], name="seat_over"),
            models.Index(fields=["user"], condition=models.Q(behind=True), name="seat_behind"),
        ]

    def __str__(self) -> str:
        return f"seat {self.number}"

    @property
    def name(self) -> str:
        return self.user.name if self.user else self.label or NAMELESS

    @property
    def shown_bot(self) -> str | None:
        """The API's `bot`. The server moves only for a seat whose own `bot` is set."""
        return EXTERNAL if self.external else self.bot or None

    @property
    def labelled_name(self) -> str:
        """The name for a sentence, where no field beside it can say that this is a bot account."""
        return self.name + BOT_MARK if self.external else self.name

    @property
    def owner_id(self) -> UUID | None:
        """A guest who has just logged in may still hold the seat that their account is to get."""
        return (self.user.merged_into_id or self.user_id) if self.user else None

    @property
    def mode(self) -> Autopilot:
        """A stand-in overrides the owner's own mode, which holds again when they come back."""
        return Autopilot.FULL if self.stand_in else Autopilot(self.autopilot)

    @property
    def current_plan(self) -> Plan | None:
        return Plan(**(self.plan or {})) if self.mode == Autopilot.PLAN else None

    def note_resignation(self, move: Entry) -> None:
        if move.seat == self.number and move.move.type == MoveType.RESIGN:
            self.gave_up = OutBy.TIMEOUT if move.source == Source.TIMEOUT else OutBy.RESIGNED

    def has_lapsed(self, now: datetime) -> bool:
        return self.lapses_at is not None and self.lapses_at <= now


def seats_with_names(*more_fields: str) -> models.QuerySet[Seat]:
    """Seats with only as much of each user as a table shows, since a user's row is wide."""
    own = [field.name for field in Seat._meta.concrete_fields]
    users = ("user__name", "user__merged_into", "user__away_until", "user__is_active")
    return Seat.objects.select_related("user").only(*own, *users, *more_fields)
