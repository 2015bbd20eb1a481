"""The comparison with a release's answers must notice a change, or its tests hold nothing."""

import pytest

from tests.system.released.stored import RELEASES, differences

VIEW = {"deadline": "2027-01-05T09:30:00Z", "revision": 4, "rated": True, "seats": [{"place": 1}]}


@pytest.mark.parametrize(
    "change",
    [
        {"theme": "green"},
        {"seats": [{"place": 1, "colour": "red"}]},
        {"deadline": "2027-01-05T09:31:00Z"},
        {"deadline": "2027-01-05T09:31:00Z", "revision": 5},
    ],
    ids=str,
)
def test_an_answer_may_gain_fields_and_a_clock_may_have_stopped(change):
    assert list(differences(VIEW, VIEW | change)) == []


@pytest.mark.parametrize(
    "change",
    [
        {"seats": [{}]},
        {"seats": [{"place": 2}]},
        {"seats": []},
        {"rated": 1},
        {"revision": 5},
        {"deadline": None},
        {"deadline": "2027-01-05T09:29:59Z"},
        {"deadline": "2027-01-06T09:30:00Z"},
    ],
    ids=str,
)
def test_any_other_change_is_noticed(change):
    assert len(list(differences(VIEW, VIEW | change))) == 1


def test_the_databases_of_the_first_release_are_kept():
    assert "1095b98" in [folder.name for folder in RELEASES]
