import uuid

from django.db import models

from accounts.models import Errand


class Webhook(Errand):
    """An event for the operator's URL. Its id is the `webhook-id` of every attempt."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    body = models.TextField()
