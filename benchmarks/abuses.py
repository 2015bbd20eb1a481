"""The rows of `bystander`: the worst that one user can do within the limits."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from urllib.parse import urlsplit

from tests.games.replays.records import fixture


def at_once(threads, work):
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(work, range(threads)))


def send_record(user, record):
    return user.http.post("/replays", content=record, timeout=120).raise_for_status().json()


# Each row prepares, yields, and then does its worst for as long as `going()`.


def idle(user, record, going):
    yield


def frames(user, record, going):
    path = f"/games/{send_record(user, record)['id']}/frames?limit=1000&reveal=true"
    yield

    def read(_):
        while going():
            user.http.get(path).raise_for_status()

    at_once(4, read)


def renames(user, record, going):
    for _ in range(300):
        user.create(players=2)
    yield
    for number in count():
        if not going():
            return
        at_once(
            8, lambda n, number=number: user.call("PUT", "/me/name", {"name": f"Ben {number} {n}"})
        )
        time.sleep(3)


def imports(user, record, going):
    yield
    at_once(30, lambda _: send_record(user, record))


def hard_bots(user, record, going):
    yield
    games = [user.create(bots=["hard"]) for _ in range(100)]
    for game in games:
        user.call("PUT", f"/games/{game['id']}/autopilot", {"mode": "full"})
    while going():
        time.sleep(0.2)
    for game in games:
        user.move(game, {"type": "resign"})


def analyses(user, record, going):
    games = [user.call("POST", "/replays", fixture()) for _ in range(20)]
    yield
    while going():
        for game in games:
            user.call("GET", f"/games/{game['id']}/analysis?seat=0")
        time.sleep(2)


def unread(user, record, going):
    path = f"/api/v1/games/{send_record(user, record)['id']}/frames?limit=1000&reveal=true"
    token, address = user.http.headers["Authorization"], urlsplit(str(user.http.base_url))
    request = f"GET {path} HTTP/1.1\r\nHost: x\r\nAuthorization: {token}\r\n\r\n".encode()
    yield
    with ExitStack() as held:
        while going():
            connection = held.enter_context(socket.socket())
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect((address.hostname, address.port))
            connection.sendall(3 * request)
            time.sleep(0.3)


def deletion(user, record, going):
    for _ in range(200):
        user.call("POST", "/replays", fixture())
    yield
    user.http.delete("/me").raise_for_status()


def syncs(user, record, going):
    origin = {"game": send_record(user, record)["id"], "version": 2887, "seat": 0}
    for _ in range(200):
        user.create(bots=["easy"], **{"from": origin})
    yield

    def sync(_):
        while going():
            answer = user.http.post("/me/sync", json={})
            if answer.status_code == 429:  # The minute's listed games are spent.
                time.sleep(1)
            else:
                answer.raise_for_status()

    at_once(8, sync)


def short_resumes(user, record, going):
    yield from _resumes(user, record, going, behind=2)


def long_resumes(user, record, going):
    yield from _resumes(user, record, going, behind=5000)


def _resumes(user, record, going, behind):
    game = send_record(user, record)
    headers = {"Last-Event-ID": str(game["revision"] - behind)}
    yield

    def resume(_):
        while going():
            with user.http.stream("GET", f"/games/{game['id']}/stream", headers=headers) as stream:
                for _ in stream.raise_for_status().iter_raw():
                    if not going():
                        break

    at_once(32, resume)


def autopilots(user, record, going):
    games = [user.create(bots=["normal"] * 8) for _ in range(500)]
    for game in games:
        user.call("PUT", f"/games/{game['id']}/autopilot", {"mode": "full"})
    yield


def resigned(user, record, going):
    games = [user.create(bots=["normal"] * 8) for _ in range(500)]
    for game in games:
        user.move(game, {"type": "resign"})
    yield


ROWS = [
    *(idle, frames, renames, imports, hard_bots, analyses, unread, deletion),
    *(syncs, short_resumes, long_resumes, autopilots, resigned),
]
