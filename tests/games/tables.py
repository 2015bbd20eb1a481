"""Sets up games over the API, and stands in for the worker."""

from uuid import UUID

from django.utils import timezone

from games.actions.advance import advance_game
from games.engine.history import is_void
from games.models import Game


def seat(hand="", face_up="", face_down=""):
    return {"hand": hand.split(), "face_up": face_up.split(), "face_down": face_down.split()}


def position(*seats, pile="", draw="", **rest):
    """A seat is its hand, or a `seat(...)`."""
    seats = [seat(one) if isinstance(one, str) else one for one in seats]
    return {"seats": seats, "pile": pile.split(), "draw": draw.split(), **rest}


def ok(response):
    assert response.status_code in (200, 201), response.content
    return response.json()


def every_page(client, path):
    rows = []
    while path:
        page = ok(client.get(path))
        rows, path = rows + page["results"], page["next"]
    return rows


class Table:
    """A game that `host` opens and `guests` join. The pace is 0 unless it is given."""

    def __init__(self, host, *guests, **body):
        self.people = [host, *guests]
        if "position" not in body:
            body.setdefault("players", max(len(self.people) + len(body.get("bots", [])), 2))
        created = ok(host.post("/games", {"pace_seconds": 0, **body}))
        self.id, self.code = created["id"], created["invite_code"]
        self.path = f"/games/{self.id}"
        for guest in guests:
            ok(self.join(guest))

    @classmethod
    def quick(cls, *people):
        """The table at which quick match seats these people."""
        table = cls.__new__(cls)
        for person in people:
            table.id = ok(person.post("/games/quick", {"players": max(len(people), 2)}))["id"]
        table.people, table.path = list(people), f"/games/{table.id}"
        return table

    @classmethod
    def of(cls, view, *people):
        """A table that was opened some other way, from its host's first view."""
        table = cls.__new__(cls)
        table.people, table.id, table.code = list(people), view["id"], view["invite_code"]
        table.path = f"/games/{table.id}"
        return table

    @property
    def row(self):
        return Game.objects.get(pk=self.id)

    @property
    def seconds_left(self):
        return (self.row.deadline - timezone.now()).total_seconds()

    def join(self, person):
        return person.post("/games/join", {"code": self.code})

    def view(self, person=None):
        return ok((person or self.people[0]).get(self.path))

    def log(self, person=None):
        return every_page(person or self.people[0], f"{self.path}/moves")

    def post(self, person, move):
        return person.post(f"{self.path}/moves", move)

    def move(self, person, type, **fields):
        return self.post(person, {"type": type, "version": self.row.version, **fields})

    def play(self, person, cards, **fields):
        return self.move(person, "play", cards=cards.split(), **fields)

    def all_ready(self):
        for person in self.people:
            ok(self.move(person, "ready"))
        self.settle()

    def begin(self):
        """Play until two seats have moved, so that the game cannot end void."""
        self.play_while(lambda game: is_void(row.entry for row in game.moves.all()))
        return self

    def on_turn(self):
        return next(person for person in self.people if self.view(person)["my_turn"])

    def work(self):
        """Deliver one task. True if it changed the game."""
        before = self.row
        advance_game(UUID(self.id), before.version)
        return self.row.revision != before.revision

    def settle(self):
        while self.work():
            pass

    def time_out(self, clock):
        game = self.row
        clock.passes(seconds=game.turn_seconds + game.bank_seconds + 1)
        self.work()

    def play_out(self):
        """Everyone makes their first legal move until the game ends."""
        self.play_while(lambda game: True)
        return self.view()

    def play_while(self, wanted):
        while (game := self.row).running and wanted(game):
            seats = {str(taken.user_id): taken.number for taken in game.seated}
            awaited = [one for one in self.people if game.waits_for(seats[one.id])]
            if awaited:
                ok(self.post(awaited[0], self.view(awaited[0])["legal_moves"][0]))
            else:
                assert self.work()


def names(view):
    return [seat["name"] for seat in view["seats"]]


def made(table):
    return [(entry["seat"], entry["source"], entry["move"]["type"]) for entry in table.log()]
