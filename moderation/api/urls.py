from django.urls import path

from moderation.api import reports

urlpatterns = [
    path("reports", reports.ReportsView.as_view()),
    path("me/reports", reports.OwnReportsView.as_view()),
]
