"""The amend and vote phases."""

from cogas.polis import goals
from cogas.polis.actions import Amendment, Ballot, Propose, Vote
from cogas.polis.observation import CREDS, SEATS, Law, View, next_law_id

from .settings import Settings

LONGEST_ID = 40  # Of a cog, in the text of a law.


class Politics:
    """Proposes only for a goal, and votes down all that rivals propose, since passing may earn them a Heart."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._bid = 0
        self._tried = False  # We have sent a draft with this bid.
        self._proven = False  # One has reached the floor, so any that goes missing now was only late.

    def propose(self, view: View) -> Propose:
        """The law gives every cog the same, so it wins the votes of the self-interested and changes no margin."""
        if self._tried and not self._proven:  # No view states the least bid, and a lower one is dropped without a word.
            self._bid = min(self._settings.most_bid, max(self._settings.first_raise, 2 * self._bid))
            self._tried = False
        if goals.goal_of(view.you, goals.AMEND) is None or self._bid > view.you.has(CREDS):
            return Propose(())
        self._tried = True
        everyone = ", ".join(standing.id[:LONGEST_ID] for standing in view.standings[:SEATS]) or "the cogs"
        law = Law(next_law_id(view.laws), f"Grant one Heart, once, to each of {everyone}.")
        return Propose((Amendment(additions=(law,), rationale="Every cog gains alike.", bid=self._bid),))

    def vote(self, view: View) -> Vote:
        ours = {proposal.id: proposal.author_cog_id == view.you.id for proposal in view.proposals}
        self._proven = self._proven or any(ours.values())
        return Vote(tuple(Ballot(number, "yes" if own else "no") for number, own in ours.items()))
