from django.conf import settings

from accounts.models import User
from games.models import Preferences
from games.presenters.views import Json


def describe_preferences(preferences: Preferences, user: User) -> Json:
    return {
        "time_zone": preferences.time_zone,
        "quiet_from": preferences.quiet_from.isoformat("minutes"),
        "quiet_hours": preferences.quiet_hours,
        "autopilot": preferences.autopilot,
        "muted": preferences.muted,
        "turn_mail": preferences.turn_mail and bool(user.email) and settings.MAIL_IS_ON,
    }
