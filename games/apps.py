from django.apps import AppConfig
from django.conf import settings


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.push_addresses import web_push_is_installed
        from config.lib import rate_limits
        from config.lib.http import meta, problems
        from games import limits, receivers, refusals
        from games.bots import loading

        problems.CODES.update(refusals.CODES)
        rate_limits.RATES.update(refusals.RATES)
        receivers.connect()
        meta.limits.update(limits.PUBLISHED)
        if loading.is_installed():
            meta.features.add("hard_bots")
            meta.features.add("analysis")
        meta.features.add("expo_push")
        if web_push_is_installed():
            meta.features.add("web_push")
        if settings.FIREBASE_CREDENTIALS:
            from games.notify.channels import firebase

            firebase.check_set_up()
            meta.features.add("push")
