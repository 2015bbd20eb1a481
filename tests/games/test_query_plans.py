"""Each list makes a fixed number of queries, and none of them reads a whole table."""

import re

import pytest
from django.db import connection

from games.actions.sweep import sweep
from tests.client import Client
from tests.games.tables import Table, ok

LISTS = [
    "/games",
    "/games?my_turn=true",
    "/games?status=finished&rule_set=classic&result=won&opponent={host}",
    "/games/{game}/moves",
    "/tables",
    "/tables?status=lobby&rule_set=classic&players=2",
    "/me/invitations",
    "/me/opponents",
    "/series/{game}",
    "/games?series={game}",
    "/meta",
    "/me/devices",
    "/me/blocks",
    "/users/{host}",
    "/users/{host}/ratings",
    "/leaderboards/classic",
    "/me/mistakes",
]


def selects_of(action):
    selects = []

    def note(execute, sql, params, many, context):
        if sql.startswith("SELECT") and " FROM " in sql:
            selects.append((sql, params))
        return execute(sql, params, many, context)

    with connection.execute_wrapper(note):
        action()
    return selects


def whole_table_reads(selects):
    found = []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SET LOCAL enable_seqscan = off")  # Else tiny tables are just read.
        for sql, params in selects:
            cursor.execute(f"{connection.ops.explain_query_prefix()} {sql}", params)
            plan = "\n".join(str(row[-1]) for row in cursor.fetchall())
            # These two partial indexes hold only the tables that are open.
            found += re.findall(
                r"Seq Scan on \w+|SCAN (?!\w+ USING INDEX game_(?:public|quick))[a-zUT]\w+.*", plan
            )
    return found


@pytest.mark.parametrize("path", LISTS)
def test_a_list_makes_a_fixed_number_of_queries_from_indexes(path, anonymous, ada, person):
    login = {"username": "dee", "password": "a long password"}
    dee = Client.signed_in(anonymous.post("/auth/register", login))
    ok(anonymous.get("/meta"))  # The first call makes the key for Web Push.
    counts = set()
    for _ in range(3):
        ok(ada.post(f"{Table(ada, public=True).path}/invitations", {"username": "dee"}))
        Table(ada, dee)
        ok((finished := Table(ada, dee)).move(ada, "resign"))
        dee.put(f"/me/blocks/{person().id}")
        ok(anonymous.post("/auth/login", login))
        url = path.format(host=ada.id, game=finished.id)
        selects = selects_of(lambda url=url: ok(dee.get(url)))
        counts.add(len(selects))
    assert len(counts) == 1
    assert whole_table_reads(selects) == []


def test_quick_match_and_the_sweep_search_by_index(clock, ada, bob):
    Table(ada)
    clock.passes(days=8)
    ok(ada.post("/games/quick"))
    assert whole_table_reads(selects_of(lambda: (ok(bob.post("/games/quick")), sweep()))) == []


def test_every_foreign_key_has_an_index_so_that_no_deletion_scans_a_table(db):
    with connection.cursor() as cursor:
        for table in connection.introspection.django_table_names(only_existing=True):
            found = connection.introspection.get_constraints(cursor, table).values()
            keys = {each["columns"][0] for each in found if each["foreign_key"]}
            indexed = [
                each for each in found if each["index"] or each["unique"] or each["primary_key"]
            ]
            assert keys <= {each["columns"][0] for each in indexed if each["columns"]}, table
