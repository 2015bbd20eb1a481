from django.apps import AppConfig
from django.conf import settings


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from config.lib.http import meta
        from games import limits, receivers
        from games.bots import loading

        receivers.connect()
        meta.limits.update(limits.PUBLISHED)
        if loading.is_installed():
            meta.features.add("hard_bots")
            meta.features.add("analysis")
        if settings.FIREBASE_CREDENTIALS:
            from games.push import firebase

            firebase.check_set_up()
            meta.features.add("push")
