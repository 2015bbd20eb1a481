import pytest
from rest_framework.exceptions import ValidationError
from rest_framework.serializers import ListField

from config.lib.http import serializers as strict
from config.lib.http.handlers import as_refusal


class Seat(strict.RequestSerializer):
    name = strict.CharField()
    slots = ListField(child=strict.IntegerField(), required=False)


class Table(strict.RequestSerializer):
    players = strict.IntegerField(default=2)
    pace = strict.FloatField(required=False)
    public = strict.BooleanField(required=False)
    note = strict.CharField(required=False, allow_null=True)
    host = strict.UUIDField(required=False)
    level = strict.ChoiceField(["easy", "1"], required=False)
    first = Seat(required=False)
    seats = Seat(many=True, required=False)


class Filters(strict.QuerySerializer):
    players = strict.IntegerField(required=False)
    pace = strict.FloatField(required=False)
    public = strict.BooleanField(required=False)


def read(body, serializer=Table, **options):
    reader = serializer(data=body, **options)
    reader.is_valid(raise_exception=True)
    return reader.validated_data


def pointers(body, serializer=Table):
    with pytest.raises(ValidationError) as raised:
        read(body, serializer)
    return [pointer for pointer, _ in as_refusal(raised.value).errors]


@pytest.mark.parametrize(
    ("field", "values"),
    {
        "players": [True, "3", 2.5, [], {}],
        "pace": [True, "1.5", "NaN", float("nan"), float("inf")],
        "public": [1, 0, "true", "", []],
        "note": [5, 1.5, True, ["a"]],
        "host": [5, "5", True],
        "level": [1, "", "hard", ["easy"], {}],
        "first": [5, "Ada", []],
        "seats": [5, "Ada", {}],
    }.items(),
)
def test_nonsense_is_not_coerced(field, values):
    for value in values:
        assert pointers({field: value}) == [f"/{field}"], value


def test_a_number_may_be_written_either_way():
    assert read({"players": 3.0, "pace": 1}) == {"players": 3, "pace": 1.0}


def test_unknown_fields_are_refused_by_name_along_with_other_faults():
    body = {
        "playrs": None,
        "first": {"nam": "Ada"},
        "seats": [{"name": "a"}, {"name": "b", "x": 1}],
    }
    assert pointers(body) == ["/playrs", "/first/nam", "/first/name", "/seats/1/x"]


def test_a_pointer_reaches_into_lists():
    body = {"seats": [None, {"name": "Ada", "slots": [0, "1"]}]}
    assert pointers(body) == ["/seats/0", "/seats/1/slots/1"]


def test_a_null_optional_field_is_absent():
    body = {"players": None, "note": None, "first": {"name": "Ada", "slots": None}}
    assert read(body) == {"players": 2, "first": {"name": "Ada"}}


def test_a_null_required_field_is_refused():
    assert pointers({"first": {"name": None}}) == ["/first/name"]


def test_in_a_patch_null_clears():
    assert read({"note": None}, partial=True) == {"note": None}


def test_a_query_spells_its_values_as_text():
    query = {"players": "3", "pace": "1.5", "public": "true"}
    assert read(query, Filters) == {"players": 3, "pace": 1.5, "public": True}
    assert pointers({"players": "x", "pace": "nan", "public": "?"}, Filters) == [
        "/players",
        "/pace",
        "/public",
    ]
