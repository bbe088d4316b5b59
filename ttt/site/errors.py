"""The one error that building and serving report."""


class SiteError(Exception):
    """Its message is one line that says what went wrong and what to do."""
