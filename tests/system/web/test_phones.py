"""What matters is in sight on a phone."""

import pytest
from playwright.sync_api import expect

from tests.system.web.visitor import PHONE

STICKING_OUT = """() => [...document.querySelectorAll("header *, main *:not(svg *)")]
    .filter(it => it.getBoundingClientRect().right > innerWidth)
    .map(it => `${it.tagName} ${it.className}`)"""


@pytest.fixture
def device():
    return {"size": PHONE}


def test_a_long_recap_shows_its_newest_move_and_looks_as_if_it_scrolls(visitor):
    ada = visitor("Ada", size=PHONE)
    others = [visitor(f"Someone with a long name {n}") for n in range(4)]
    hands = [
        {"hand": [f"{rank}C", f"{rank}D", "K" + suit]} for rank, suit in ("4C", "5D", "6H", "7S")
    ]
    game = ada.sit_at({"hand": ["3C", "AC"]}, *hands, friends=others)
    for version, (person, hand) in enumerate(
        [(ada, {"hand": ["3C"]}), *zip(others, hands, strict=True)]
    ):
        person.post(f"{game}/moves", type="play", cards=hand["hand"][:2], version=version)
    expect(ada.last_move).to_contain_text("7♣ 7♦")
    expect(ada.page.locator(".earlier")).to_have_attribute("data-long", "")
    expect(ada.last_move).to_be_in_viewport(ratio=0.95)


def test_a_message_gives_a_sign_has_a_time_and_does_not_move_the_list(visitor):
    ada, bo = visitor("Ada", size=PHONE), visitor("Bo")
    game = ada.deal(bo)
    for number in range(6):
        bo.post(f"{game}/messages", text=f"Line {number}")
    expect(ada.button("6 new messages")).to_be_in_viewport()
    ada.page.reload()
    ada.press("6 new messages")
    messages = ada.page.locator(".messages")
    expect(messages.locator("time").last).to_be_in_viewport()
    expect(ada.button("6 new messages")).to_have_count(0)

    messages.evaluate("list => list.scrollTo(0, 0)")
    bo.post(f"{game}/messages", text="One more")
    expect(messages).to_contain_text("One more")
    assert messages.evaluate("list => list.scrollTop") == 0


def test_a_message_on_the_finished_game_reaches_its_rematch(visitor):
    ada, bo = visitor("Ada", size=PHONE), visitor("Bo")
    game = ada.deal(bo)
    bo.post(f"{game}/moves", type="resign")
    ada.press("Rematch")
    expect(ada.button("Cancel the table")).to_be_visible()
    bo.post(f"{game}/messages", text="Not tonight")
    ada.follow("Message at another table")
    expect(ada.page.locator(".messages")).to_contain_text("Not tonight")


@pytest.mark.usefixtures("numba")
def test_tapping_a_mistake_shows_its_board_and_its_verdict(finished):
    ada, _ = finished
    ada.press("Move 1")
    expect(ada.page.locator(".centre")).to_be_in_viewport(ratio=1)
    expect(ada.page.locator(".beside-board")).to_be_in_viewport()


def test_large_text_fits_and_the_headers_links_fit_a_finger(finished):
    ada, _ = finished
    assert ada.page.get_by_role("link", name="Study").bounding_box()["height"] >= 40
    ada.page.evaluate("document.documentElement.style.fontSize = '150%'")
    assert ada.page.evaluate(STICKING_OUT) == []


def test_a_generated_name_is_whole_and_a_banner_leaves_the_hand_in_place(visitor):
    ada, bo = visitor("Ada", size=PHONE), visitor()
    guest = bo.post("/auth/guest")
    bo.http.headers["Authorization"] = f"Bearer {guest['token']}"
    ada.sit_at({"hand": ["3C", "9C"]}, {"hand": ["4S"]}, friends=[bo])
    name, hand = ada.page.locator(".seat .name"), ada.page.locator(".hand")
    expect(name).to_have_text(guest["user"]["name"])
    assert name.evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1"
    )

    place, refusal = hand.bounding_box(), {"code": "stale_version", "detail": "No."}
    ada.page.route("**/moves", lambda route: route.fulfill(status=422, json=refusal))
    ada.press("3 of clubs", "Play 3♣")
    expect(ada.banner).to_contain_text("was not made")
    assert hand.bounding_box() == place
    ada.banner.click()
    expect(ada.banner).to_be_empty()
