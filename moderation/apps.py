from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_migrate


class ModerationConfig(AppConfig):
    name = "moderation"

    def ready(self) -> None:
        from config.lib import error_reports, metrics
        from moderation import groups, receivers
        from moderation.api.meta import add_members
        from moderation.queries import figures

        receivers.connect()
        add_members()
        post_migrate.connect(groups.create_missing, sender=self)
        metrics.of_the_service.append(figures.as_metrics)
        if settings.SENTRY_DSN:
            error_reports.start(settings.SENTRY_DSN)
