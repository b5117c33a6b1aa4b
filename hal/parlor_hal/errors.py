"""What can go wrong between a program and its machine."""


class LimitError(ValueError):
    """A program asked for something that the machine cannot do. The message names the limit."""


class DeviceError(Exception):
    """A device is missing or has failed. The message gives the cause and, where there is one, the cure."""


def within_limit(what: str, value: int, low: int, high: int) -> int:
    """The value, if the machine allows it."""
    if not low <= value <= high:
        raise LimitError(f"{what} must be {low} to {high}, not {value}")
    return value
