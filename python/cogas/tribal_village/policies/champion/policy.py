"""One seat of the champion: it follows the council while its rewards agree, and goes on alone when they do not."""

import logging
from dataclasses import dataclass

from cogas._core.tribal_village_queries import Belief
from cogas.tribal_village.actions import WAIT
from cogas.tribal_village.observation import Observation
from cogas.tribal_village.rules import TEAM_SIZE

from .atlas import Atlas
from .blind import BlindKeeper
from .council import Guess
from .forecast import Forecast
from .news import DEATH, News, Outcome, pips, read_news, split
from .roles import Keeper, guard
from .settings import Settings

log = logging.getLogger(__name__)


class Seat:
    """Each tick is one `decide` and then one `hear`."""

    def __init__(self, settings: Settings, slot: int, forecast: Forecast) -> None:
        self.settings = settings
        self.slot = slot
        self.forecast: Forecast | None = forecast  # Dropped once the seat has no more use for it.
        self.council = forecast.council
        self.credible = list(self.council.guesses)  # The guesses that have foretold all its own rewards.
        self.guide = self.council.lead  # The one of them that its belief goes by.
        self.belief = Belief(self.guide.scenario, slot, settings.late_odds, settings.blocked_odds, settings.reaped_odds)
        self.blind: BlindKeeper | None = None
        self.tick = 0
        self.lanterns = 0
        self.counted = True  # Whether the last tick told it that count.
        self.dead = False
        self.deaths = 0  # Those that no guess foretold.
        self.resting = False
        self.sent = self.sent_before = WAIT
        self.story: list[str] = []

    def decide(self, *, in_time: bool = True) -> int:
        """When it is too late for an answer, the server repeats the last one."""
        planned = self.forecast.play()[self.slot % TEAM_SIZE] if self.forecast else WAIT
        self.sent_before = self.sent
        if not in_time:
            if self.credible and planned != self.sent:
                self._leave("it missed its turn")
        elif self.credible:
            self.sent = planned
        elif self.blind and not self.resting:
            self.sent = self.blind.act(self.tick)
        else:
            self.sent = guard(self.tick)
        return self.sent

    def hear(self, reward: float | None, dead: bool) -> None:
        """The reward is None for a frame that never came."""
        self.tick += 1
        if reward is None or dead:
            news = News(self.lanterns, DEATH if dead > self.dead else 0, Outcome.UNKNOWN)
        else:
            news = self._read(reward)
            if self.forecast:
                self._weigh(self.forecast, news.lanterns)
        if self.credible:
            self._check(news, dead)
        if not (self.credible or self.blind or self.resting):
            self._find_post()
        if self.credible:
            self._follow(news)
        elif not self.resting:
            self._hear_blind(news)
        self.lanterns, self.counted, self.dead = news.lanterns, news.outcome is not Outcome.UNKNOWN, dead

    def _read(self, reward: float) -> News:
        """Several plantings at once look like a weave, so a guess that foretold the reward has the first word."""
        for guess in self.credible:
            if guess.scenario.reward(self.slot) == reward:
                return split(reward, guess.scenario.lanterns(self.council.team))
        return read_news(reward, self.lanterns, (self.sent, self.sent_before) if self.counted else ())

    def _weigh(self, forecast: Forecast, lanterns: int) -> None:
        council = self.council
        lead, held = council.lead, bool(council.guesses)
        forecast.weigh(lanterns)
        if council.lead is not lead:
            self._note(f"the rivals are not {lead.name}, so the village now takes them to be {council.lead.name}")
        if held and not council.guesses:
            self._note(f"the forecast broke: {lanterns} lanterns stood, not {lead.scenario.lanterns(council.team)}")

    def _check(self, news: News, dead: bool) -> None:
        council = self.council
        self.credible = [
            each for each in council.standing() if each in self.credible and self._foretold(each, news, dead)
        ]
        if not self.credible:
            self._leave("its own reward was not as forecast")
        elif not council.guesses and not council.hunting:
            self._leave("it had broken and the hunt was over")

    def _foretold(self, guess: Guess, news: News, dead: bool) -> bool:
        scenario = guess.scenario
        if news.outcome is Outcome.UNKNOWN:
            return scenario.villager(self.slot).dead == dead
        return pips(scenario.reward(self.slot)) - scenario.lanterns(self.council.team) == news.own

    def _follow(self, news: News) -> None:
        """Keeps the belief ready for the moment when the forecast breaks."""
        guide, self.guide = self.guide, self.credible[0]
        scenario = self.guide.scenario
        if self.guide is not guide or (news.own and news.outcome is not Outcome.PLANTED):
            self.belief.trust(scenario)
        elif news.outcome is Outcome.NOTHING:
            self.belief.follow(scenario, self.sent)
        else:
            self.belief.update(self.sent, news.outcome, busy=1.0)
        self.belief.look(scenario)

    def _hear_blind(self, news: News) -> None:
        self.deaths += news.died
        if news.died:
            self.belief.respawn()
        if self.blind:
            self.blind.hear(self.tick, self.sent, news, news.lanterns - self.lanterns)
        if news.died and self.deaths >= self.settings.lives:
            self._rest("it has died")
        elif self.blind and self.blind.is_lost(self.tick):
            self._rest("it cannot find its loom")

    def _rest(self, reason: str) -> None:
        """A living seat has its share of every lantern's income, and the dead need one of five hearts."""
        self.resting = True
        self.forecast = None
        self._note(f"stopped work to stay alive, as {reason}")

    def _leave(self, reason: str) -> None:
        self.credible = []
        self.belief.chart.go_blind(self.council.team)
        self._note(f"left the council's plan, as {reason}")

    def _find_post(self) -> None:
        """A hunter waits to learn which loom the council would have sent it to. A carrier has none, and only guards."""
        council = self.council
        role = council.roles[self.slot]
        if isinstance(role, Keeper):
            keeper = self.settings.role(Keeper, role.loom, second=role.second, sideline=None)
            keeper.fetching = role.fetching
            self.blind = BlindKeeper(self.settings, self.belief, keeper, council.looms, self.tick)
            self._note(f"went on to keep the loom at {role.loom.cell} by dead reckoning")
        elif not council.hunting:
            self._rest("it has no loom")
        if self.blind:
            self.forecast = None

    def _note(self, text: str) -> None:
        self.story.append(f"tick {self.tick}: {text}")


@dataclass(kw_only=True)
class Champion(Settings):
    """Works every loom, ends tumor growth early, and carries on by dead reckoning when its forecast fails."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._seat: Seat | None = None
        self._decided = -1  # The last tick that has had its `decide`.

    def act(self, observation: Observation) -> int:
        return self._take(observation, in_time=True)

    def observe(self, observation: Observation) -> None:
        self._take(observation, in_time=False)

    def finish(self) -> None:
        if self._seat:
            for line in self._seat.story or ["the forecast held to the end"]:
                log.info("%s", line)

    def _take(self, observation: Observation, *, in_time: bool) -> int:
        if self._seat is None:
            atlas = Atlas(observation.seed, observation.teams, observation.max_ticks)
            self._seat = Seat(self, observation.slot, Forecast(self, atlas, observation.slot // TEAM_SIZE))
        seat = self._seat
        for tick in range(self._decided + 1, min(observation.tick + 1, observation.max_ticks)):
            seen = tick == observation.tick
            if tick:
                seat.hear(observation.reward if seen else None, observation.terminated if seen else seat.dead)
            seat.decide(in_time=in_time and seen)
            self._decided = tick
        return seat.sent
