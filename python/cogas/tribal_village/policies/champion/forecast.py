"""The guesses about the rivals, played forward beside the real game."""

from .atlas import Atlas
from .council import Council, Guess
from .settings import Settings


def guesses_about_rivals(settings: Settings, atlas: Atlas, team: int) -> list[Guess]:
    """Each rival repeats the all-stock game, as the bundled player does, or stands still. The likeliest comes first."""
    rivals = [each for each in range(atlas.teams) if each != team]
    tapes = {"on tape": rivals, "idle": []}
    if len(rivals) > 1 and atlas.teams <= settings.mixed_guesses_up_to:
        tapes |= {f"on tape but for team {idle}": [each for each in rivals if each != idle] for idle in rivals}
    return [Guess(name, atlas.scenario(taped)) for name, taped in tapes.items()]


class Forecast:
    """Our council and its worlds. While the rivals may be champions too, it also holds the councils that they would."""

    def __init__(self, settings: Settings, atlas: Atlas, team: int) -> None:
        self._peers = atlas.scenario(taped=[]) if atlas.teams <= settings.peers_up_to else None
        self._councils = []
        for each in range(atlas.teams) if self._peers else [team]:
            guesses = guesses_about_rivals(settings, atlas, each)
            if self._peers:
                guesses.append(Guess("champions too", self._peers, peers=True))
            self._councils.append(Council(settings, atlas, each, guesses))
        self.council = next(council for council in self._councils if council.team == team)

    def play(self) -> list[int]:
        """Decides our six actions, and plays the tick in every world."""
        actions = {}
        worlds = {}
        for council in self._councils:
            actions[council] = council.decide()
            for guess in council.standing():
                guess.scenario.order(council.team, actions[council])
                worlds[guess.scenario] = True
        for scenario in worlds:
            scenario.step()
        return actions[self.council]

    def weigh(self, lanterns: int) -> None:
        self.council.weigh(lanterns)
        if self._peers and not any(guess.peers for guess in self.council.standing()):
            self._peers = None
            self._councils = [self.council]
        for council in self._councils:
            if self._peers and council is not self.council:
                council.weigh(self._peers.lanterns(council.team))
