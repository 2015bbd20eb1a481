"""Thin Celery entry points."""

from games.tasks import analysis, guests, notify, packing, sweep, turns

__all__ = ["analysis", "guests", "notify", "packing", "sweep", "turns"]
