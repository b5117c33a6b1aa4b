"""How a command ends badly."""


class Failure(Exception):
    """The run failed. The message is one line that names the cause."""

    status = 1


class WrongCall(Failure):
    """The command was not given properly."""

    status = 2
