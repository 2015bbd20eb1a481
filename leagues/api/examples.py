"""The schema's examples."""

from uuid import UUID

from games.api.examples import ADA, NOW
from leagues.models import League
from leagues.presenters import preview, summary

_LEAGUE = League(
    id=UUID("5a8c2e71-93d4-4b06-8f1e-6d7b0c3a9e52"),
    name="Friday club",
    organiser=ADA,
    invite_code="R4TN8BQC",
    rounds=5,
    table_size=4,
    rule_set="classic",
    pace_seconds=1.5,
    turn_seconds=86400,
    created_at=NOW,
)
vars(_LEAGUE)["active_entrants"] = 1
_ROW = {"rank": 1, "user": ADA.pk, "name": ADA.name, "bot": False, "active": True}
_SCORE = {"games": 0, "points": 0, "opponents_points": 0, "wins": 0, "losses": 0}

INVITE = preview(_LEAGUE)
SUMMARY = summary(_LEAGUE)
LEAGUE = SUMMARY | {"standings": [_ROW | _SCORE], "tables": []}
