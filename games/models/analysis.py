from django.conf import settings
from django.db import models
from django.utils import timezone

from games.models.game import Game
from games.models.json_text import JsonTextField
from games.models.seat import Seat


class Analysis(models.Model):
    """The review of one seat's decisions in a finished game, from the first request for it."""

    # The unique constraint indexes the foreign key.
    game = models.ForeignKey(Game, models.CASCADE, related_name="analyses", db_index=False)
    seat = models.PositiveSmallIntegerField()
    requested_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Whose turn in the queue it takes.",
    )
    decisions = models.JSONField(null=True, blank=True, help_text="Null until it is computed.")
    complete = models.BooleanField(
        default=True, help_text="No move was left out to bound the work."
    )
    sent_at = models.DateTimeField(null=True, blank=True, help_text="When a task was last sent.")
    due_at = models.DateTimeField(
        default=timezone.now, help_text="Until then, a worker is taken to be at it."
    )
    attempts = models.PositiveIntegerField(default=0, help_text="How often a worker has begun.")

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="analysis_seat")]

    def __str__(self) -> str:
        return f"analysis of seat {self.seat}"


class Mistake(models.Model):
    """A decision that an analysis marked, kept by seat so that a user's can be listed."""

    # The unique constraint indexes the foreign key.
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="mistakes", db_index=False)
    version = models.PositiveIntegerField(help_text="The move's, in the log.")
    finished_at = models.DateTimeField(help_text="The game's.")
    decision = JsonTextField(help_text="As in the analysis.")
    chosen_from = JsonTextField(help_text="The snapshot before the move, and its revision.")
    solved = models.BooleanField(default=False, help_text="As a puzzle, by its owner.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "version"], name="mistake_once")]

    def __str__(self) -> str:
        return f"mistake at move {self.version}"
