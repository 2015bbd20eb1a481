from django.utils import timezone

from accounts.actions.restrictions import end_served_suspensions
from accounts.models import (
    AppleCode,
    FormerAddress,
    Mail,
    Receipt,
    Revocation,
    Transfer,
    UsedToken,
    User,
)

_EXPIRING = (AppleCode, FormerAddress, Mail, Receipt, Revocation, Transfer, UsedToken)


def forget_expired() -> None:
    for model in _EXPIRING:
        model.objects.filter(expires_at__lte=timezone.now()).delete()
    end_served_suspensions(User.objects.all())
