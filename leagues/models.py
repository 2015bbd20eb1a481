import uuid

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts.names import MAX_NAME, NAMELESS
from games.engine.rule_sets import house_rules
from games.engine.rules import Rules
from games.models import Autopilot, Game

NAMELESS_LEAGUE = "League"

# These are named as a table's terms are, and every table gets them as they stand.
TABLE_TERMS = (
    *("rule_set", "rated", "pace_seconds", "starting_autopilot"),
    *("clock", "turn_seconds", "bank_seconds", "pauses"),
)


class Status(models.TextChoices):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @classmethod
    def unfinished(cls) -> list["Status"]:
        return [cls.OPEN, cls.RUNNING]


class League(models.Model):
    """Its lock covers its entrants and its tables."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=MAX_NAME)
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="organised"
    )
    invite_code = models.CharField(max_length=16, unique=True)
    round = models.PositiveSmallIntegerField(default=0, help_text="The latest that has begun.")
    rounds = models.PositiveSmallIntegerField()
    table_size = models.PositiveSmallIntegerField()

    rule_set = models.CharField(max_length=16)
    rule_changes = models.JSONField(
        default=dict, help_text="As asked for, since the number of packs depends on the table."
    )
    rated = models.BooleanField(default=False)
    pace_seconds = models.FloatField()
    starting_autopilot = models.CharField(max_length=8, choices=Autopilot, default=Autopilot.OFF)
    clock = models.CharField(max_length=16, blank=True)
    turn_seconds = models.PositiveIntegerField()
    bank_seconds = models.PositiveIntegerField(default=0)
    pauses = models.BooleanField(default=False)

    due_at = models.DateTimeField(
        null=True, db_index=True, help_text="When the sweep next sends a worker here."
    )
    attempts = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"League {self.id}"

    def rules_for(self, players: int) -> Rules:
        return house_rules(self.rule_set, players, self.rule_changes)


class Entrant(models.Model):
    """Once seated, an entrant is never deleted, since others' points depend on their games."""

    league = models.ForeignKey(League, models.CASCADE, related_name="entrants", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="entries"
    )
    active = models.BooleanField(default=True, help_text="The next round seats them.")
    seated = models.BooleanField(default=False, help_text="Some round has seated them.")
    kicked = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "user"], name="entrant_once")]

    def __str__(self) -> str:
        return f"Entrant {self.pk}"

    @property
    def label(self) -> str:
        return self.user.label if self.user else NAMELESS


class Table(models.Model):
    """A round's tables are all stored as it begins, and then dealt one by one."""

    league = models.ForeignKey(League, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="+")
    entrants = models.JSONField(help_text="Their ids. From the deal on, in the order of seats.")
    # These two repeat what the game says, so that the standings need not read every seat.
    places = models.JSONField(help_text="One for each entrant, or null while they are still in.")
    abandoned = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["league", "round", "number"], name="league_table_once")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round}"
