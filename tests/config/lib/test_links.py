"""A proxy may pass on any Host, and so may a stranger, so the public URL decides every link."""

import pytest

SITE = "https://cards.example.com"
FIVE_WINS = {"seats": [{"hand": ["5H"]}, {"hand": ["9S"]}]}


@pytest.mark.parametrize(("site", "origin"), [(SITE, SITE), (None, "http://testserver")])
def test_every_link_starts_with_the_public_url(person, settings, site, origin):
    settings.PUBLIC_URL = site
    ada = person()
    opened = ada.post("/games", {"bots": ["easy"], "position": FIVE_WINS})
    game = f"/games/{opened.json()['id']}"
    ada.post(f"{game}/moves", opened.json()["legal_moves"][0])
    imported = ada.post("/replays", ada.get(f"{game}/export").json())

    for made in opened, imported:
        assert made["Location"] == f"{site or ''}/api/v1/games/{made.json()['id']}"
    assert ada.post(f"{game}/share").json()["url"].startswith(f"{origin}/replay/")
    for path in "/games", f"{game}/frames":
        following = ada.get(f"{path}?limit=1").json()["next"]
        assert following.startswith(f"{origin}/api/v1{path}?")
        assert len(ada.get(following).json()["results"]) == 1
