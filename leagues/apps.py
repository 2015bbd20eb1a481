from django.apps import AppConfig


class LeaguesConfig(AppConfig):
    name = "leagues"

    def ready(self) -> None:
        from config.lib import rate_limits
        from config.lib.http import meta, problems
        from leagues import limits, receivers, refusals

        problems.CODES.update(refusals.CODES)
        rate_limits.RATES.update(refusals.RATES)
        meta.limits.update(limits.PUBLISHED)
        receivers.connect()
