"""A whole league on PostgreSQL and Redis, with all that can go wrong in one."""

import psycopg

from tests.leagues.club import standings_from, standings_in
from tests.system.bots.accounts import Bot
from tests.system.process import wait_for

TERMS = {"rounds": 3, "table_size": 4, "turn_seconds": 3000, "pace_seconds": 0}
SHORT_GAMES = {"row_size": 1, "hand_size": 2}


class Season:
    """Moves for the people of a league. The silent one's time is made to run out."""

    def __init__(self, database, people, silent):
        self.database, self.organiser = database, people[0]
        self.people = {person.call("GET", "/me")["id"]: person for person in people}
        self.silent = silent.call("GET", "/me")["id"]
        body = {"name": "Club", "rules": SHORT_GAMES} | TERMS
        league = self.organiser.call("POST", "/leagues", body)
        self.path, self.code = f"/leagues/{league['id']}", league["invite_code"]
        for person in *people, silent:
            person.call("POST", "/leagues/join", {"code": self.code})

    def view(self):
        return self.organiser.call("GET", self.path)

    def play_until(self, condition):
        def done():
            league = self.view()
            for table in league["tables"]:
                if table["status"] != "finished":
                    self._play(self.organiser.view({"id": table["game"]}))
            return condition(league)

        wait_for(done, "the league", seconds=300, every=0.02)

    def _play(self, view):
        """Until the game waits for the bot or for a worker."""
        while awaited := [seat["user"] for seat in view["seats"] if seat["deadline"]]:
            person = next((self.people[one] for one in awaited if one in self.people), None)
            if person is None:
                if awaited == [self.silent]:
                    self.database.execute(
                        "UPDATE games_game SET deadline = now() - interval '30 s', due_at = now() "
                        "WHERE id = %s AND version = %s AND deadline > now()",
                        [view["id"], view["version"]],
                    )
                return
            view = person.view(view)
            if not view["needs_you"]:
                return
            view = person.move(view, person.choose(view))


def test_eleven_finish_with_a_leaver_a_silent_player_a_bot_and_a_killed_worker(production):
    url = production.start().env["DATABASE_URL"]
    *people, silent = (production.player() for _ in range(10))
    with psycopg.connect(url, autocommit=True) as database, psycopg.connect(url) as holder:
        season, bot = Season(database, people, silent), Bot(production)
        *_, held, leaver = season.people
        bot.run("--league", season.code)
        assert season.organiser.call("POST", f"{season.path}/start")["entrants"] == 11
        assert season.people[leaver].http.post(f"{season.path}/leave").status_code == 204

        # Dealing locks a table's users, so this holds the worker in the middle of the next seating.
        holder.execute("SELECT FROM accounts_user WHERE id = %s FOR NO KEY UPDATE", [held])
        season.play_until(lambda league: league["round"] == 2)
        stuck = (
            "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%NO KEY%'"
        )
        wait_for(lambda: production.query(stuck), "the worker to reach that table")
        production.worker.kill()
        holder.rollback()
        assert production.query("SELECT FROM leagues_table WHERE game_id IS NULL")

        production.worker = production.spawn("worker")
        season.play_until(lambda league: league["status"] == "finished")

    league = season.view()
    games = [season.organiser.view({"id": table["game"]}) for table in league["tables"]]
    assert standings_in(league) == standings_from(games)
    everyone, dropped = {*season.people, season.silent, bot.id}, {leaver, season.silent}
    for number, expected in enumerate([everyone, everyone - dropped, everyone - dropped], start=1):
        seated = [one for it in league["tables"] if it["round"] == number for one in it["users"]]
        assert sorted(seated) == sorted(expected)
    assert production.query("SELECT count(*) FROM games_game") == [(9,)]
    assert {row["user"] for row in league["standings"] if not row["active"]} == dropped
    seats = [seat for game in games for seat in game["seats"]]
    assert [it["user"] for it in seats if it["out_by"] in ("timeout", "resigned")] == [
        season.silent
    ]
    assert [it["bot"] for it in seats if it["user"] == bot.id] == ["external"] * 3
    notices = season.people[held].call("GET", "/me/notices")["results"]
    assert [it["type"] for it in notices] == ["league_finished", *["league_round"] * 3]
    assert "Traceback" not in production.web.output + production.worker.output
