"""Server-Sent Events.

A request thread authenticates, opens a subscription (`tables`, `inboxes`) and makes the first
events (`opening`). The event loop holds the connection (`connections`), and one thread reads the
changes for all streams (`hub`).
"""
