"""Celery workers and beat as threads, in the web process or in one of their own."""
