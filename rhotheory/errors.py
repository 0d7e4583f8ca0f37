"""The one error that bad input raises."""


class InputError(ValueError):
    """The caller's input cannot be used. The message names the cause; command lines print it and exit with 2."""
