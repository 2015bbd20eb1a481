"""The commands that run the service and copy its data."""
