from datetime import timedelta
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone

from games.limits import NOTICE_DAYS
from games.models import Notice

KEPT_FOR = timedelta(days=NOTICE_DAYS)


def notices_of(user_id: UUID) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user_id, at__gt=timezone.now() - KEPT_FOR)
