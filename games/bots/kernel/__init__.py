"""Plays games out in microseconds, on counts of ranks, compiled by Numba.

The engine is the authority on the rules, and a differential test checks `play.py` against it.
`playout.py` is the entry point. `games.bots.loading` must import it first, to set its cache
directory.
"""
