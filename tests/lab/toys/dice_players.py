from typing import Annotated

from cogas import Tunable, setting


class Bowl(Tunable):
    """At its best, which is 10, with x=3, steps=7 and bold on. `salt` changes only the luck."""

    x: Annotated[float, setting("A number.", 0, 10)] = 9.0
    steps: Annotated[int, setting("A whole number.", 0, 10)] = 1
    bold: Annotated[bool, setting("A switch.")] = False
    salt: Annotated[float, setting("Nothing.", 0, 1)] = 0.5

    def act(self, seed):
        return 10 - ((self.x - 3) ** 2 + (self.steps - 7) ** 2) / 10 - 2 * (not self.bold) + 1e-9 * self.salt
