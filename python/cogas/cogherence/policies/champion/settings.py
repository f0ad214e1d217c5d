"""Every number of the champion. `champion@name=value` sets one, and `cogas tune` searches within the bounds.

Costs and values are in energy, and distances in tiles.
"""

from typing import Annotated

from cogas.game import Tunable, setting


class Settings(Tunable):
    strike: Annotated[bool, setting("Whether it may eliminate rivals.")] = True
    guard: Annotated[bool, setting("Whether it keeps safe from their strikes.")] = True

    # Bidding
    cheap_bid: Annotated[float, setting("A price at which it always takes a heart.", 0, 20)] = 3.0
    bid_scale: Annotated[float, setting("Times the fair bid, against rivals with an income.", 0.2, 3)] = 1.0
    eagerness: Annotated[float, setting("Times the fair bid, against rivals with none.", 0, 6)] = 2.0
    bids_in_hand: Annotated[float, setting("With less energy than so many fair bids, it bids to lose.", 0, 8)] = 2.0
    spare_share: Annotated[float, setting("The part of what a hunt does not need that it bids.", 0, 1)] = 0.33
    bargain: Annotated[float, setting("The part of the fair bid that it offers while it saves up.", 0, 1)] = 0.5
    waiting_bid: Annotated[float, setting("The part of the fair bid that it offers in ambush.", 0, 1.5)] = 0.85
    cushion: Annotated[float, setting("The energy kept out of the auction while it plans moves.", 0, 60)] = 10.0
    buyer_turns: Annotated[int, setting("Turns after a win for which a rival counts as bidding.", 0, 30)] = 6
    price_memory: Annotated[int, setting("The auctions from which it estimates the price.", 1, 20)] = 5

    # Whether to hunt
    least_gain: Annotated[float, setting("The hearts that a hunt must promise.", 0, 40)] = 1.0
    patience: Annotated[float, setting("The energy that it will lose in hunting one rival.", 0, 400)] = 110.0
    war_chest: Annotated[float, setting("The energy and coherence that it saves before it closes in.", 0, 200)] = 32.0
    strike_chest: Annotated[float, setting("Its war chest for a rival that it cannot predict.", 0, 200)] = 72.0
    kill_cost: Annotated[float, setting("Estimate: eliminating a predictable rival nearby.", 0, 100)] = 52.9
    strike_cost: Annotated[float, setting("Estimate: one strike at an unpredictable rival.", 0, 150)] = 52.0
    first_hit: Annotated[float, setting("Estimate: the chance that a well-timed strike hits.", 0.1, 1)] = 0.9
    later_hit: Annotated[float, setting("Estimate: that chance, once a rival has fallen.", 0.1, 1)] = 0.7
    duel_hit: Annotated[float, setting("Estimate: that chance, at a guard that hunts too.", 0.1, 1)] = 0.2
    kill_turns: Annotated[float, setting("Estimate: the turns that one elimination takes.", 0, 20)] = 5.0
    walk_cost: Annotated[float, setting("Estimate: walking one tile, which takes a turn.", 0, 10)] = 2.5
    guard_cost: Annotated[float, setting("Estimate: guarding against a dangerous rival, each turn.", 0, 5)] = 1.5

    # The search
    beam_width: Annotated[int, setting("Plans kept at each step of the search.", 1, 8)] = 3
    beam_depth: Annotated[int, setting("Turns searched near a predictable rival.", 1, 6)] = 4
    short_depth: Annotated[int, setting("Turns searched while it travels or guards.", 1, 6)] = 2
    steps_tried: Annotated[int, setting("Neighbouring tiles that it considers moving to.", 1, 9)] = 4
    longest_hop: Annotated[int, setting("The furthest that it jumps by abandoning every tile.", 1, 5)] = 3
    hop_clearance: Annotated[int, setting("The nearest to its prey that it lands.", 1, 12)] = 5
    most_force: Annotated[int, setting("The most force on one tile, short of a strike.", 1, 8)] = 4
    close: Annotated[int, setting("The distance from which it prefers to strike.", 1, 4)] = 2
    strike_range: Annotated[int, setting("The furthest from which it strikes a rival that evades.", 1, 8)] = 5
    ambush_range: Annotated[int, setting("The distance at which it waits for a wary rival to relax.", 1, 6)] = 2
    dearest_ambush: Annotated[int, setting("The most that it pays for an ambush.", 0, 200)] = 95
    calm_turns: Annotated[int, setting("The prey's plain moves in a row that an ambush waits for.", 0, 10)] = 3
    sure: Annotated[float, setting("The chance of hitting that an ambush waits for.", 0, 1)] = 0.3
    tile_urgency: Annotated[float, setting("What being one tile nearer to a predictable prey is worth.", 0, 20)] = 11.8
    chase_urgency: Annotated[float, setting("What being one tile nearer to any other is worth.", 0, 20)] = 8.0
    turn_urgency: Annotated[float, setting("What eliminating it one turn sooner is worth.", 0, 20)] = 4.0
    poor_urgency: Annotated[float, setting("Times the urgencies, when it is short of energy.", 0, 1)] = 0.8
    last_urgency: Annotated[float, setting("Times the urgencies, for the last rival with an income.", 0, 5)] = 2.0
    ample_energy: Annotated[float, setting("A surplus or shortage of energy that counts as large.", 1, 100)] = 30.0

    # The value of a position
    missing_border: Annotated[float, setting("Each border that our tiles lack of a triangle's three.", 0, 15)] = 4.7
    sprawl: Annotated[float, setting("Turns for which extra tiles will cost extra upkeep.", 0, 5)] = 1.5
    pocket_money: Annotated[int, setting("With less energy, it may be unable to move or grow.", 0, 30)] = 9
    poverty: Annotated[float, setting("The penalty for each unit short of pocket money.", 0, 10)] = 3.0
    least_wealth: Annotated[int, setting("With less energy and coherence, it may never recover.", 0, 30)] = 14
    ruin: Annotated[float, setting("How steeply the penalty grows below least_wealth.", 1, 10)] = 2.0
    tile_work: Annotated[float, setting("Removing a prey's tile, beside force and distance.", 0, 20)] = 6.0
    dearest_force: Annotated[int, setting("Past this force, waiting is cheaper than paying.", 1, 10)] = 5
    pressure_discount: Annotated[float, setting("The part of tile work that pressure does not do.", 0, 1.5)] = 0.5
    unfinished: Annotated[float, setting("The penalty for a plan that leaves the prey alive.", 0, 60)] = 15.0
    counterstrike: Annotated[float, setting("Scales the chance that the prey strikes as we do.", 0, 10)] = 3.0
    contact: Annotated[float, setting("The penalty for touching a prey that it cannot predict.", 0, 60)] = 20.0
    doubt: Annotated[float, setting("Times its bill: the cost of a strike still to come.", 0.5, 3)] = 1.1

    # Guarding
    life: Annotated[float, setting("What staying in the game is worth, for each turn left.", 0, 20)] = 4.0
    rich_caution: Annotated[float, setting("Times life, while it has more than hearts will cost.", 1, 30)] = 8.0
    spare_income: Annotated[float, setting("The surplus for each turn left that counts as rich.", 0, 5)] = 1.5
    last_caution: Annotated[float, setting("Times life, in a well-funded hunt for the last earner.", 1, 10)] = 1.3
    least_risk: Annotated[float, setting("An expected loss that it ignores.", 0, 10)] = 3.0
    safe_distance: Annotated[int, setting("The distance from a threat that it prefers.", 0, 12)] = 7
    exposure: Annotated[float, setting("The penalty for each tile nearer than that.", 0, 8)] = 0.5
    whim: Annotated[float, setting("The energy that it may give up to be hard to foresee.", 0, 10)] = 2.0
    noise_share: Annotated[float, setting("Caps the whim, as a part of the expected loss.", 0, 1)] = 0.1
    salt: Annotated[int, setting("Changes its random choices, which come from the seat's own seed.")] = 0

    # The chance of a strike
    suspicion: Annotated[float, setting("The chance that a rival takes its first chance to strike.", 0, 1)] = 0.15
    hostile_suspicion: Annotated[float, setting("Suspicion of a rival that has struck or come nearer.", 0, 1)] = 0.3
    least_suspicion: Annotated[float, setting("The least suspicion of a rival that saves.", 0, 0.2)] = 0.01
    least_chest: Annotated[int, setting("A rival that keeps less out of the auction is a spender.", 0, 150)] = 84
    spender_turns: Annotated[int, setting("Turns after such a purchase for which it counts as one.", 0, 100)] = 15
    spender_suspicion: Annotated[float, setting("The part of suspicion left after each such purchase.", 0, 1)] = 0.15
    trust: Annotated[float, setting("The power by which each chance let pass lowers suspicion.", 0, 6)] = 5.0
    chances_kept: Annotated[int, setting("The chances let pass that it remembers.", 0, 40)] = 12
    energy_doubt: Annotated[int, setting("The most that a rival's estimated energy may be off.", 0, 40)] = 8
    unsure_doubt: Annotated[int, setting("The doubt that a purchase at an unknown price adds.", 0, 20)] = 3
    overestimate: Annotated[float, setting("Times energy doubt: the margin for a sure chance.", 0, 10)] = 2.5
    aims_recycled: Annotated[float, setting("Weight of a strike that expects us to recycle.", 0, 1)] = 0.35
    aims_standing: Annotated[float, setting("Weight of a strike that ties every tile as it is.", 0, 1)] = 0.35
    aims_ahead: Annotated[float, setting("Weight of a strike that expects a flip.", 0, 1)] = 0.15
    aims_pressure: Annotated[float, setting("Weight of a strike that leaves a tile to pressure.", 0, 1)] = 0.25
    aims_taking: Annotated[float, setting("Weight of a strike that takes every tile.", 0, 1)] = 0.2

    # How a rival moves
    oddness: Annotated[float, setting("Prior: the chance of a move that is not the plain one.", 0.001, 0.5)] = 0.06
    wariness: Annotated[float, setting("Prior: the chance that it guards once we could strike.", 0, 1)] = 0.5
    wary_evidence: Annotated[float, setting("The observations that wariness counts as, for a guard.", 0.5, 10)] = 2.0
    evader_prior: Annotated[float, setting("Prior: the chance that it flees from a hunter.", 0.001, 0.5)] = 0.05
    likeness: Annotated[float, setting("Prior: the chance that it flees as a fallen rival did.", 0, 0.9)] = 0.45
    evader_belief: Annotated[float, setting("The belief at which a rival counts as an evader.", 0.1, 1)] = 0.5
    evader_error: Annotated[float, setting("The chance that an evader departs from its rule.", 0.01, 0.5)] = 0.1
    habit_memory: Annotated[float, setting("The weight that its past moves keep after a turn.", 0, 1)] = 0.85
    least_chance: Annotated[float, setting("It ignores moves under this part of the likeliest.", 0, 1)] = 0.15
    plain_rate: Annotated[float, setting("The weight of its last move in the share of plain ones.", 0, 1)] = 0.3
    predictable: Annotated[float, setting("The share of plain moves that makes it predictable.", 0.5, 1)] = 0.85
    stalled_turns: Annotated[int, setting("Turns with no triangle after which it has no income.", 1, 10)] = 3
