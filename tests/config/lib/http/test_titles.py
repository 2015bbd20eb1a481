"""Python renames a status now and then. A problem's title stays as it was released."""

from http import HTTPStatus

from config.lib.http.problems import CODES, document
from config.lib.refusals import Refusal


def test_no_title_comes_from_the_interpreter(monkeypatch):
    for status in HTTPStatus:
        monkeypatch.setattr(status, "phrase", "Renamed")
    titles = {code: document(Refusal(code, ""))["title"] for code in CODES}
    assert "Renamed" not in titles.values()
    assert titles["too_large"] == "Request Entity Too Large"
    assert titles["must_play"] == "Unprocessable Entity"
