"""The one failure that the front itself reports."""


class FrontError(Exception):
    """Tenon could not be asked, or did not answer. The text says what to do next."""
