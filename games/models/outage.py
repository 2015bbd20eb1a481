from django.db import models


class Presence(models.Model):
    """When a web process was last alive. There is one row, from the first start on."""

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"a web process was alive at {self.seen_at}"


class Outage(models.Model):
    """A period when nobody could move. It is deleted once every deadline has been extended."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField()

    class Meta:
        ordering = ["began_at"]

    def __str__(self) -> str:
        return f"outage from {self.began_at}"
