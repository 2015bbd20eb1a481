"""Ratings, by the Plackett-Luce model of OpenSkill."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce


class Skill(NamedTuple):
    mu: float  # the estimate
    sigma: float  # how unsure it is

    @property
    def rating(self) -> int:
        return shown_rating(self.mu)


def shown_rating(mu: float) -> int:
    """The number that people see: the estimate, scaled so that a newcomer has 1000."""
    return round(mu * 40)


NEWCOMER = Skill(25, 25 / 3)

# A little less than one newcomer gains by beating another, so a second such win pays nothing.
MAX_LEAD = 100

# Every parameter is given, so that new defaults in the library cannot change stored games' ratings.
_MODEL = PlackettLuce(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=25 / 6, kappa=1e-4, tau=25 / 300)


def after_game(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(mu=skill.mu, sigma=skill.sigma)] for skill in skills]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Skill(player.mu, player.sigma) for [player] in rated]


def without_gain(before: Skill, after: Skill) -> Skill:
    return before if after.mu > before.mu else after


def is_too_easy(skills: Sequence[Skill], places: Sequence[int]) -> bool:
    """Whether someone would gain, although they were far ahead of everyone whom they beat.

    A host chooses the opponents, so such a game at a hosted table moves no rating. The losers are
    spared too, or two unequal friends would both sink for ever.
    """
    for old, new, place in zip(skills, after_game(skills, places), places, strict=True):
        beaten = [other.rating for other, at in zip(skills, places, strict=True) if at > place]
        if beaten and new.mu > old.mu and old.rating > max(beaten) + MAX_LEAD:
            return True
    return False
