"""Deadlines as pure functions of times, and what is due in a game."""
