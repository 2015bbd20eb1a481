"""The codes that this app refuses with, and the rates past which it refuses."""

from config.lib.http.problems import Kind
from config.lib.rate_limits import Rate

CODES = {"too_few_entrants": Kind(409, "A league needs two entrants to start.")}

RATES = {
    "new_leagues": Rate(30, "hour"),
    "league_calls": Rate(300, "minute"),  # Those that work out the standings.
}
