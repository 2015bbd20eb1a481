from django.utils import timezone

from moderation.models import Announcement


def current_announcement() -> Announcement | None:
    return Announcement.objects.filter(pk=1).exclude(until__lte=timezone.now()).first()
