"""Email addresses, and handing a mail to the mail server."""

import logging
from smtplib import SMTPDataError, SMTPRecipientsRefused

import idna
from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)


def recipient_of(address: str) -> str:
    """The address as a mail server takes it. Empty if mail could not go to exactly that address.

    Django would encode the domain by the rules of 2003, which turn `straße` into `strasse`.
    """
    local, _, domain = address.rpartition("@")
    # Mail libraries rewrite quoted and encoded words, and many servers take only ASCII.
    if not local.isascii() or '"' in local or "=?" in local:
        return ""
    try:
        return f"{local}@{idna.encode(domain, uts46=True).decode()}"
    except idna.IDNAError:
        return ""


def mailbox_of(address: str) -> str:
    """What all spellings of an address have in common."""
    return recipient_of(address).lower()


def try_to_send(mail: EmailMessage) -> bool:
    """Return False if it is worth another try: it was neither taken nor refused for good."""
    mail.to = [recipient for address in mail.to if (recipient := recipient_of(address))]
    try:
        mail.send()
    except OSError as error:
        # The error's text may quote the address.
        logger.warning("The mail server did not take a mail: %s", type(error).__name__)
        return _is_permanent(error)
    return True


def _is_permanent(error: OSError) -> bool:
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, SMTPDataError) and error.smtp_code >= 500
