"""Sets up leagues over the API, and works out their standings from the games alone."""

from collections import defaultdict
from fractions import Fraction

from tests.games.tables import Table, ok


class Club:
    def __init__(self, clock, organiser, *others, **terms):
        self.clock, self.organiser, self.people = clock, organiser, [organiser, *others]
        body = {"name": "Friday club", "pace_seconds": 0, "turn_seconds": 60} | terms
        created = ok(organiser.post("/leagues", body))
        self.id, self.code = created["id"], created["invite_code"]
        self.path = f"/leagues/{self.id}"
        for other in others:
            ok(self.join(other))

    def join(self, person):
        return person.post("/leagues/join", {"code": self.code})

    def start(self):
        ok(self.organiser.post(f"{self.path}/start"))
        return self

    def view(self, person=None):
        """The league, once the workers have done what they were sent to do."""
        self.clock.run_tasks()
        return ok((person or self.organiser).get(self.path))

    def row_of(self, person, asking=None):
        return next(row for row in self.view(asking)["standings"] if row["user"] == person.id)

    def tables(self, asking=None):
        """Those of the latest round, each with its people in the order of seats."""
        view, by_id = self.view(asking), {person.id: person for person in self.people}
        return [
            Table.of({"id": it["game"], "invite_code": None}, *map(by_id.get, it["users"]))
            for it in view["tables"]
            if it["round"] == view["round"]
        ]

    def table_of(self, person):
        return next(table for table in self.tables(person) if person in table.people)

    def end_round(self, asking=None):
        for table in self.tables(asking):
            self.end(table)

    def end(self, table):
        """Those who joined last resign first."""
        for person in sorted(table.people, key=self.people.index, reverse=True):
            if table.row.running:
                table.move(person, "resign")


def standings_from(games):
    """Each user's rank, games, points, wins and losses, from the views of a league's games."""
    shares, opponents = defaultdict(list), defaultdict(list)
    for game in games:
        for seat in game["seats"]:
            others = [other for other in game["seats"] if other is not seat]
            own = shares[seat["user"]]
            if not game["abandoned"]:
                own.append(Fraction(sum(it["place"] > seat["place"] for it in others), len(others)))
                opponents[seat["user"]] += [other["user"] for other in others]
    merit = {
        user: (sum(own), sum(sum(shares[other]) for other in opponents[user]))
        for user, own in shares.items()
    }
    return {
        user: {
            "rank": 1 + sum(other > merit[user] for other in merit.values()),
            "games": len(own),
            "points": float(sum(own)),
            "wins": own.count(1),
            "losses": own.count(0),
        }
        for user, own in shares.items()
    }


def standings_in(league):
    fields = "rank", "games", "points", "wins", "losses"
    return {row["user"]: {name: row[name] for name in fields} for row in league["standings"]}
