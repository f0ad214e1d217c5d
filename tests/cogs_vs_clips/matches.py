"""Games on the Polyworld mirror, with the policies at hand."""

import cogas
from cogas.cogs_vs_clips import GAME, Settings


class Match:
    """`players` has a built-in name or a policy for some slots, and `others` fills the rest."""

    def __init__(self, players, others="idle", seed=1, world="cooperative"):
        self.engine = GAME.engine(seed, Settings(world=world), False)
        self.world = self.engine.world
        lineup = [players.get(slot, others) for slot in range(self.world.seats)]
        self.players = [cogas.policy(GAME.name, each) if isinstance(each, str) else each for each in lineup]

    def play_until(self, step):
        while self.engine.steps < step:
            self.engine.step({seat: self.players[seat].act(seen) for seat, seen in self.engine.awaited().items()})
        return self

    def held(self, team=0):
        return self.world.teams[team].item()[-1]

    def bank(self, team=0):
        return self.world.teams[team].item()[:4]

    def cells(self, kind):
        return {(row, col) for code, row, col, *_ in self.world.stations.tolist() if code == kind}
