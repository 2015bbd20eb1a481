"""The mails about an account. A key is made as its mail is sent, and is never stored."""
