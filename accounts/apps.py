from django.apps import AppConfig
from django.conf import settings

from config.lib import rate_limits
from config.lib.http import meta, problems


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import models, names, refusals
        from accounts.actions import apple_tokens, errands
        from accounts.api.meta import add_members
        from accounts.mail import delivery

        problems.CODES.update(refusals.CODES)
        rate_limits.RATES.update(refusals.RATES)
        meta.limits.update(
            name_length=names.MAX_NAME,
            devices=models.MAX_DEVICES,
            blocks=models.MAX_BLOCKS,
            bots=models.MAX_BOTS,
            guest_days=settings.GUEST_DAYS,
        )
        add_members()
        errands.KINDS.update(apple_tokens.ERRANDS | delivery.ERRANDS)
        if settings.MAIL_IS_ON:
            meta.features.add("mail")
