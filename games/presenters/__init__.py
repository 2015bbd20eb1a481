"""Rows and snapshots as JSON."""
