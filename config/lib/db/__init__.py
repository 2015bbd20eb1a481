"""The PostgreSQL backend, and the statements that are compiled once."""
