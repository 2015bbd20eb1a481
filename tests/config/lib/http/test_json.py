from datetime import UTC, datetime
from uuid import UUID

import pytest

from accounts.models import User
from config.lib.http.json import dumps
from tests.client import refusal


@pytest.mark.parametrize(
    ("body", "answer"),
    [
        (b"{", "malformed"),
        (b"name=Ada", "malformed"),
        (b'{"name": "\xff"}', "malformed"),
        (b'{"name": "\\ud800"}', "malformed"),
        (b'{"name": NaN}', "malformed"),
        (b'{"name": 1e999}', "malformed"),
        (b'{"name": ' + b"9" * 5000 + b"}", "malformed"),
        (b"[" * 17 + b"]" * 17, "malformed"),
        (b"[" * 100_000 + b"]" * 100_000, "malformed"),
        (b'{"a": [0, 99999999999999999999]}', "invalid /a/1"),
        (b'{"a/b": {"c~": "\\u0000"}}', "invalid /a~1b/c~0"),
        (b'{"\\u0000": 1}', "invalid "),
        (b"null", "invalid "),
        (b"[]", "invalid "),
        (b'"Ada"', "invalid "),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_an_unreadable_body_is_refused_and_changes_nothing(anonymous, body, answer):
    assert refusal(anonymous.post("/auth/guest", body)) == answer
    assert not User.objects.exists()


@pytest.mark.parametrize("body", [b"", b" \n"])
def test_an_empty_body_is_an_empty_object(anonymous, body):
    assert anonymous.post("/auth/guest", body).status_code == 201


def test_a_body_may_fill_the_limit_but_not_pass_it(anonymous, settings):
    full = b"{}".ljust(settings.MAX_BODY_BYTES)
    assert anonymous.post("/auth/guest", full).status_code == 201
    assert refusal(anonymous.post("/auth/guest", full + b" ")) == "too_large"


@pytest.mark.parametrize(
    "label",
    [
        "application/x-www-form-urlencoded",
        "multipart/form-data",
        "text/plain; charset=latin-1",
        "application/json; charset=nonsense",
        ";;;",
        "",
    ],
)
def test_a_body_is_json_whatever_it_is_labelled(anonymous, label):
    response = anonymous.post("/auth/guest?a=b", '{"name": "Zoë"}'.encode(), CONTENT_TYPE=label)
    assert response.json()["user"]["name"] == "Zoë"


@pytest.mark.parametrize("accept", ["text/html", "application/xml", "*/*; indent=x", "ÿ;;q=", ""])
def test_the_answer_is_json_whatever_is_accepted(anonymous, accept):
    assert anonymous.get("/meta", headers={"Accept": accept}).status_code == 200
    assert refusal(anonymous.get("/me", headers={"Accept": accept})) == "not_authenticated"


def test_times_are_written_in_whole_seconds():
    moment = datetime(2027, 1, 5, 9, 30, 0, 999_999, UTC)
    assert dumps([moment, UUID(int=1)]) == (
        b'["2027-01-05T09:30:00Z","00000000-0000-0000-0000-000000000001"]'
    )


@pytest.mark.parametrize("label", ["application/json; charset=hex", "text/plain; a*=bogus''b"])
def test_a_label_that_django_cannot_read_never_reaches_it(through_asgi, label):
    answer = through_asgi("GET", "/meta?a=b", headers={"Content-Type": label})
    assert answer.status_code == 200
