"""Ratings, by the Plackett-Luce model of OpenSkill."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float  # the estimate
    sigma: float  # how unsure it is

    @property
    def rating(self) -> int:
        """The number that people see: the estimate, scaled so that a newcomer has 1000."""
        return round(self.mu * 40)


NEWCOMER = Skill(25, 25 / 3)

# Every parameter is given, so that new defaults in the library cannot change stored games' ratings.
_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=25 / 6, kappa=1e-4, tau=25 / 300)


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for [player] in rated]
