"""Faults that users can cure. Each message names the cause and the cure."""


class InputError(ValueError):
    """Bad usage, settings or input: exit status 2."""


class RunError(RuntimeError):
    """A failure while running: exit status 1."""
