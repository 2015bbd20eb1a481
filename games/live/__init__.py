"""Server-Sent Events.

A request thread authenticates and opens a subscription (`tables`, `inboxes`). The event loop holds
the connection (`connections`), and one thread reads the changes for all streams (`hub`).
"""
