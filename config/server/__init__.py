"""The web process: uvicorn, the bridge to Django, and the probes."""
