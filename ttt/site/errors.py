"""Define the error that building and serving raise."""


class SiteError(Exception):
    """This error's message is one line that says what went wrong and what to do."""
