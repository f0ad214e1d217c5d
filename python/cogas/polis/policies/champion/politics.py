"""The amend and vote phases."""

from cogas.polis import goals
from cogas.polis.decisions import Amendment, Ballot, Propose, Vote
from cogas.polis.view import CREDS, SEATS, Law, View, next_law_id

MOST_BID = 32  # Creds.


class Politics:
    """Proposes only for a goal, and votes down all that rivals propose, since passing may earn them a Heart."""

    def __init__(self) -> None:
        self._bid = 0
        self._dropped = False  # Our last draft has not been seen on the floor.

    def propose(self, view: View) -> Propose:
        """The law gives every cog the same, so it wins the votes of the self-interested and changes no margin."""
        if self._dropped:  # No view states the least bid, and a lower one is dropped without a word.
            self._bid, self._dropped = min(MOST_BID, max(4, 2 * self._bid)), False
        if goals.goal_of(view.you, goals.AMEND) is None or self._bid > view.you.has(CREDS):
            return Propose(())
        self._dropped = True
        everyone = ", ".join(standing.id[:40] for standing in view.standings[:SEATS]) or "the cogs"
        law = Law(next_law_id(view.laws), f"Grant one Heart, once, to each of {everyone}.")
        return Propose((Amendment(additions=(law,), rationale="Every cog gains alike.", bid=self._bid),))

    def vote(self, view: View) -> Vote:
        ours = {proposal.id: proposal.author_cog_id == view.you.id for proposal in view.proposals}
        self._dropped = self._dropped and not any(ours.values())
        return Vote(tuple(Ballot(number, "yes" if own else "no") for number, own in ours.items()))
