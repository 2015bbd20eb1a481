from django.apps import AppConfig
from django.conf import settings

from config.lib.http import meta


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import models, names

        meta.limits.update(
            name_length=names.MAX_NAME, devices=models.MAX_DEVICES, blocks=models.MAX_BLOCKS
        )
        meta.limits.update(guest_days=settings.GUEST_DAYS)
        if "console" not in settings.EMAIL_BACKEND:
            meta.features.add("mail")
