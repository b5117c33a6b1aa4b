"""What can go wrong between a program and its machine."""

from collections.abc import Collection


class LimitError(ValueError):
    """A program asked for something that the machine cannot do. The message names the limit."""


class DeviceError(Exception):
    """A device is missing or has failed. The message gives the cause and, where there is one, the cure."""


def within_limit(what: str, value: int, low: int, high: int) -> int:
    """The value, if the machine allows it."""
    if not hasattr(value, "__index__"):
        raise LimitError(f"{what} must be a whole number from {low} to {high}, not {value!r}")
    if not low <= value <= high:
        raise LimitError(f"{what} must be {low} to {high}, not {value}")
    return value


def whole_pixels(*measures: int) -> None:
    """Refuses a place or size with a fraction."""
    if not hasattr(sum(measures), "__index__"):
        fraction = next(measure for measure in measures if not hasattr(measure, "__index__"))
        raise LimitError(f"places and sizes must be whole pixels, not {fraction}: use round() or //")


def one_of(what: str, name: str, names: Collection[str]) -> str:
    """The name, if the machine knows it."""
    if name not in names:
        raise LimitError(f"{what} must be one of {', '.join(names)}, not {name!r}")
    return name


def of_kind(what: str, value: object, kind: type) -> None:
    """Refuses a value of another type."""
    if not isinstance(value, kind):
        raise TypeError(f"{what} must be {kind.__name__}, not {type(value).__name__}")
