from django.conf import settings
from django.db import models

from games.models.game import Game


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
    held_until = models.DateTimeField(
        null=True, blank=True, help_text="Until then, a worker is taken to be at it."
    )
    attempts = models.PositiveIntegerField(default=0, help_text="How often a worker has begun.")

    class Meta:
        verbose_name_plural = "analyses"
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="analysis_seat")]

    def __str__(self) -> str:
        return f"analysis of seat {self.seat}"
