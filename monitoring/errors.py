class InputError(Exception):
    """Something a user gave us cannot be used. The message is one line that names the cause, and is shown as is."""
