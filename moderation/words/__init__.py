"""The word filter, which knows no database."""
