"""The one failure that the front itself reports."""


class FrontError(Exception):
    """The call failed outside the binary, or the binary refused it. The text is for the user."""
