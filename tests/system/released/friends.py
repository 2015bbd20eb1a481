"""Three more people, who use what came after the first release: slow play, talk and providers."""

import re
from datetime import UTC, datetime, timedelta

from tests.system.process import wait_for
from tests.system.released.visits import analyse, play, send, table

PASSWORDS = {"bea": "a second horse", "cy": "a third horse", "dee": "a fourth horse"}
KEYED_MESSAGE = {"key": "first word", "body": {"text": "Not the ten!\nIt's 🂡 \\ mine."}}
SUBJECT = "dee-at-acme"
PUSH_ADDRESS = "dees-phone"
BOTH_FIVES_WIN = {"seats": [{"hand": ["5H", "5S"]}, {"hand": ["9S"]}]}


def sign_up(site, mailbox, issuer):
    people = {name: site.player() for name in PASSWORDS}
    for name, player in people.items():
        account = {"username": name, "password": PASSWORDS[name], "name": name.title()}
        player.call("POST", "/auth/register", account | {"email": f"{name}@example.com"})
        player.call("POST", "/auth/email/confirm", {"key": key_sent_to(name, mailbox)})
    bea, cy, dee = people.values()

    bea.call("PUT", "/me/email", {"email": "bea@new.example", "password": PASSWORDS["bea"]})
    bea.call("POST", "/auth/email/confirm", {"key": key_sent_to("bea", mailbox, "new.example")})
    cy.call("PATCH", "/me", {"email": "cy@new.example"})
    dee.call("POST", "/auth/oidc", issuer.token(SUBJECT) | {"password": PASSWORDS["dee"]})
    send(dee, "PUT", "/me/push", {"fid": PUSH_ADDRESS, "rich": True})

    night = {"time_zone": "Europe/Oslo", "quiet_from": "22:30", "quiet_hours": 8}
    bea.call("PATCH", "/me/preferences", night | {"autopilot": "forced", "muted": "finished"})
    dee.call("PATCH", "/me/preferences", {"turn_mail": True})
    saved = {"name": "Bea's", "rule_set": "royal", "rules": {"cut_in": True, "row_size": 4}}
    bea.call("POST", "/me/rule-sets", saved)

    go_away(cy, timedelta(seconds=2))
    wait_for(lambda: cy.call("GET", "/me/away")["until"] is None, "the holiday's end", every=0.5)
    return people


def key_sent_to(name, mailbox, domain="example.com"):
    def mails():
        return [it for it in mailbox.mails if it["To"] == f"{name}@{domain}"]

    return re.search(r"Key: (\S+)", wait_for(mails, "a key")[0].get_content())[1]


def go_away(player, time):
    player.call("PUT", "/me/away", {"until": (datetime.now(UTC) + time).isoformat()})


def play_games(people):
    bea, cy, dee = (people[name] for name in PASSWORDS)
    games = {}

    # A series at a public table: a game that counts, a void one, and a lobby with a held seat.
    games["first of a series"] = first = table([cy, dee], public=True, name="Friday")
    play([cy, dee], first, until=10)
    cy.move(first, {"type": "resign"})
    games["void"] = void = cy.call("POST", f"/games/{first['id']}/rematch", {})
    dee.call("POST", f"/games/{first['id']}/rematch", {})
    assert dee.move(void, {"type": "resign"})["void"]
    games["rematch"] = cy.call("POST", f"/games/{void['id']}/rematch", {})

    games["outlasted"] = game = table([bea, cy, dee], public=True)
    play([bea, cy, dee], game, until=8)
    bea.move(game, {"type": "resign"})
    games["early rematch"] = bea.call("POST", f"/games/{game['id']}/rematch", {})

    frame = {"from": {"game": first["id"], "version": 6, "seat": 0}, "bots": ["easy"]}
    games["played on and resigned"] = game = dee.create(**frame)
    play([dee], game, until=4)
    dee.move(game, {"type": "resign"})
    games["playing on"] = game = dee.create(**frame)
    play([dee], game, until=4)

    games["mistaken"] = game = table([dee], bots=["easy"], position=BOTH_FIVES_WIN)
    dee.move(game, {"type": "play", "cards": ["5H"], "version": 0})
    play([dee], game)
    analyse(dee, game)
    assert dee.call("GET", "/me/mistakes")["results"]

    games["slow"] = game = table([bea, cy, dee], clock="daily", on_absence="stand_in")
    play([bea, cy, dee], game, until=8)
    plan = {"mode": "plan", "ranks": ["9", "K"], "moves": 3, "until": "draw_empty"}
    cy.call("PUT", f"/games/{game['id']}/autopilot", plan)
    messages, headers = f"/games/{game['id']}/messages", {"Idempotency-Key": KEYED_MESSAGE["key"]}
    bea.http.post(messages, json=KEYED_MESSAGE["body"], headers=headers).raise_for_status()
    dee.call("POST", messages, {"emote": "well_played"})
    send(cy, "PUT", f"{messages}/read", {"number": 1})
    report = {"user": bea.call("GET", "/me")["id"], "game": game["id"], "message": 1}
    send(cy, "POST", "/reports", report | {"reason": "Table talk."})
    go_away(cy, timedelta(days=7))
    return games


def leave_work_undone(people, games):
    """No worker is running, so a push waits. Give a transfer code that nobody has used."""
    people["bea"].call("POST", f"/games/{games['slow']['id']}/messages", {"text": "Dee?"})
    return people["dee"].call("POST", "/auth/transfer", {"password": PASSWORDS["dee"]})["code"]


def questions(people, games):
    for name in PASSWORDS:
        for part in "preferences", "away", "rule-sets", "identities", "opponents", "invitations":
            yield name, f"/me/{part}"
        yield name, f"/games/{games['slow']['id']}"
    for path in "/games", "/me/mistakes", f"/series/{games['first of a series']['id']}":
        yield "dee", path
    yield "cy", f"/games/{games['slow']['id']}/messages"
    yield "cy", "/games?needs_you=true"
    yield "dee", f"/games/{games['void']['id']}/rematch"
    yield "dee", f"/users/{people['dee'].call('GET', '/me')['id']}"
    yield "cy", f"/games/{games['rematch']['id']}"
    yield "bea", f"/games/{games['early rematch']['id']}"
    for name in "void", "outlasted", "played on and resigned", "playing on":
        yield "dee", f"/games/{games[name]['id']}"
    for name in "played on and resigned", "playing on":
        yield "dee", f"/games/{games[name]['id']}/replay?version=1"
    yield "dee", f"/games/{games['played on and resigned']['id']}/export"
    yield "dee", f"/games/{games['mistaken']['id']}/analysis"
