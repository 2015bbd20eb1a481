import zlib

from django.db import connection


def lock_name(name: str) -> None:
    """Until the commit, keep out other transactions that ask for this name.

    It is for work that may have no row to lock. On SQLite, a transaction already has the database
    to itself.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [zlib.crc32(name.encode())])
