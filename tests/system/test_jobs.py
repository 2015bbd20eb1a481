"""A login that is killed in mid-merge, on real servers."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from tests.system.process import wait_for

LOGIN = {"username": "lovelace", "password": "analytical engine"}
GAMES = 100


def test_the_sweep_finishes_a_merge_whose_web_process_was_killed(deployment):
    deployment.start()
    account, guest = deployment.player(), deployment.player()
    owner = account.call("POST", "/auth/register", LOGIN)["user"]["id"].replace("-", "")
    for _ in range(GAMES):
        guest.create()

    def moved():
        return deployment.query(f"SELECT count(*) FROM games_seat WHERE user_id = '{owner}'")[0][0]

    with ThreadPoolExecutor(1) as caller:
        login = caller.submit(guest.http.post, "/auth/login", json=LOGIN)
        wait_for(moved, "the merge to begin", every=0.002)
        deployment.web.kill()
        with pytest.raises(httpx.TransportError):
            login.result()
    assert moved() < GAMES

    deployment.serve(*(["--no-worker"] if deployment.worker else []))
    wait_for(lambda: moved() == GAMES, "the rest of the merge", every=0.2)
    assert len(account.call("GET", "/games?limit=200")["results"]) == GAMES
