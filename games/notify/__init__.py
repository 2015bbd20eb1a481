"""Tells people what they are not there to see.

An action writes to the `outbox`. `routing` decides whether and when a user is disturbed, and
`delivery` takes each push to a device through one of the `channels`.
"""
