class InputError(ValueError):
    """Something that the user can put right. The message names the cause and is shown as it is."""
