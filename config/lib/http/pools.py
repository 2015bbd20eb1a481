"""Slow kinds of request have threads of their own, so that a burst of one holds up no other.

A view asks for them by method: `pools = {"POST": Pool.PASSWORDS}`.
"""

from enum import StrEnum
from functools import lru_cache

from django.urls import Resolver404, resolve

from config.lib.http.middleware import canonical_path

MAX_WAITING = 32  # Imports, or reads of a history, that one device may have under way.


class Pool(StrEnum):
    WEB = "web"
    PASSWORDS = "passwords"
    PROOFS = "proofs"  # Whatever may wait for a sign-in provider's keys.
    IMPORTS = "imports"
    EXPORTS = "exports"
    LISTS = "lists"  # Whatever describes many games at once.
    HISTORY = "history"  # Whatever reads a game's whole log.
    RESUMES = "resumes"  # The parts of a stream that resumes from far back.


@lru_cache(maxsize=256)  # A live game posts to the same path at every move.
def pool_for(method: str, path: str) -> Pool:
    try:
        match = resolve(canonical_path(path))
    except Resolver404:
        return Pool.WEB
    if match.namespace == "admin":
        return Pool.PASSWORDS if method == "POST" else Pool.WEB
    pools: dict[str, Pool] = getattr(getattr(match.func, "view_class", None), "pools", {})
    return pools.get("GET" if method == "HEAD" else method, Pool.WEB)
