"""The errors that commands report with no traceback."""


class InputError(ValueError):
    """A user's mistake. Commands print its message and exit 2."""


class PolicyError(RuntimeError):
    """A policy raised, died, hung or broke the protocol, in a game that was to be `strict`."""


class EpisodeFailedError(Exception):
    """The hosted game ends the episode over one seat's fault, with no scores for anyone.

    `cause` goes on from the seat's name, as in "sent a second reply".
    """

    def __init__(self, seat: int, cause: str) -> None:
        super().__init__(seat, cause)
        self.seat, self.cause = seat, cause

    def __str__(self) -> str:
        return f"the episode failed for everyone: seat {self.seat} {self.cause}"
