from django.urls import path

from leagues.api import entering, organising, reading

urlpatterns = [
    path("leagues", organising.LeaguesView.as_view()),
    path("leagues/invites/<str:code>", entering.InviteView.as_view()),
    path("leagues/join", entering.JoinView.as_view()),
    path("leagues/<uuid:id>", reading.LeagueView.as_view()),
    path("leagues/<uuid:id>/start", organising.StartView.as_view()),
    path("leagues/<uuid:id>/kick", organising.KickView.as_view()),
    path("leagues/<uuid:id>/leave", entering.LeaveView.as_view()),
    path("me/leagues", reading.MyLeaguesView.as_view()),
]
