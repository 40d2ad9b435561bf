"""The root of every error that is the user's to mend."""


class CompanionError(Exception):
    """Bad input or a missing device. The message is one line that names the cause."""
