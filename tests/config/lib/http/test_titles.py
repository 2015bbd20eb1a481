"""Python renames a status now and then. A problem's title stays as it was released."""

from http import HTTPStatus

from config.lib.http.problems import CODES, Problem


def test_no_title_comes_from_the_interpreter(monkeypatch):
    for status in HTTPStatus:
        monkeypatch.setattr(status, "phrase", "Renamed")
    titles = {code: Problem(code, "").document()["title"] for code in CODES}
    assert "Renamed" not in titles.values()
    assert titles["too_large"] == "Request Entity Too Large"
    assert titles["must_play"] == "Unprocessable Entity"
