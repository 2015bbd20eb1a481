"""Sends the push notifications that `games.news.outbox` has stored."""
