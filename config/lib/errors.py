import click


class CannotStart(click.ClickException):
    """Something the operator must put right. It is shown as one line, without a traceback."""
