"""The one exception that users are meant to see."""


class InputError(ValueError):
    """Data, options or files that cannot be used. The message names the cause and the way out."""
