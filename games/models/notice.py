from django.conf import settings
from django.db import models
from django.utils import timezone


class NoticeType(models.TextChoices):
    STAND_IN = "stand_in"
    TIMED_OUT = "timed_out"
    HOLIDAY_ENDED = "holiday_ended"
    REPORT_CLOSED = "report_closed"
    STAFF = "staff"
    LEAGUE_ROUND = "league_round"
    LEAGUE_FINISHED = "league_finished"


class Notice(models.Model):
    """What a user must hear of, though it is neither a move nor a message."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="notices", db_index=False
    )
    type = models.CharField(max_length=16, choices=NoticeType)
    text = models.TextField()
    game = models.UUIDField(null=True, blank=True)
    league = models.UUIDField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "-id"], name="notice_inbox")]

    def __str__(self) -> str:
        return f"{self.type} notice"
