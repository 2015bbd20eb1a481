"""A real SMTP server on loopback."""

import email
import email.policy
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller


class Mailbox:
    def __init__(self, port):
        self.port = port
        self.mails, self.recipients = [], []
        self.busy = 0

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.busy:
            self.busy -= 1
            return "451 Try later"
        self.recipients += envelope.rcpt_tos
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@contextmanager
def serve_mailbox():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        _, port = probe.getsockname()
    server = Controller(Mailbox(port), "127.0.0.1", port, server_hostname="localhost")
    server.start()
    try:
        yield server.handler
    finally:
        server.stop()
