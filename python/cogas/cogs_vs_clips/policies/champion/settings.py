"""Every number of the champion. `champion@name=value` sets one, and `cogas tune` searches within the bounds."""

from typing import Annotated

from cogas.game import Tunable, setting


class Settings(Tunable):
    """Times are in ticks, distances in steps, and amounts of material in hearts' worth."""

    sharing: Annotated[bool, setting("Align Clip junctions where the game allows it.")] = True

    # The opening. Each champion has a quota: its turn for hearts comes when the team has mined that much.
    lead_share: Annotated[float, setting("The share of the crew that starts as Aligners.", 0, 1)] = 0.375
    supplier_share: Annotated[float, setting("The share that has no sector, and keeps the bank full.", 0, 1)] = 0.25
    rival_supplier_share: Annotated[float, setting("The same against rival teams.", 0, 1)] = 0.5
    lead_quota: Annotated[float, setting("The quota of the first lead.", 0, 50)] = 5.5
    lead_gap: Annotated[float, setting("What each further lead adds to it.", 0, 50)] = 9.8
    miner_quota: Annotated[float, setting("The quota of the first Miner to turn Aligner.", 0, 100)] = 24.0
    miner_gap: Annotated[float, setting("What each further Miner adds to it.", 0, 50)] = 12.0
    supplier_quota: Annotated[float, setting("The quota of a supplier.", 0, 300)] = 90.0
    found_until: Annotated[int, setting("Until this tick, a lead's hearts go to depots for the Miners.", 0, 300)] = 70
    hope_until: Annotated[int, setting("Until this tick, a Miner counts on such a depot.", 0, 300)] = 65
    camp_distance: Annotated[int, setting("How far out from the hub they look for one.", 13, 25)] = 19
    first_load_until: Annotated[int, setting("Until this tick, the leads split the hub's first hearts.", 0, 100)] = 30
    pair_from: Annotated[int, setting("Before this tick it takes no Scrambler's rig.", 0, 10000)] = 300
    scout_until: Annotated[int, setting("Until this tick, a lead with no hearts looks over its sector.", 0, 1000)] = 200
    scout_lead: Annotated[float, setting("How far short of its quota it turns back, per step to go.", 0, 3)] = 0.68
    opening: Annotated[int, setting("By this tick even a small crew should hold most of the map.", 0, 10000)] = 1200

    # Mining
    haul_loads: Annotated[float, setting("The loads over which the way to an extractor is spread.", 0.5, 5)] = 1.9
    balance: Annotated[float, setting("Ticks added to a haul per load that its element is ahead.", 0, 40)] = 7.5
    foreign_element: Annotated[float, setting("Ticks added if it is not the element dealt to the cog.", 0, 30)] = 5.3
    tether: Annotated[float, setting("Ticks added for each step that it is from the cog's post.", 0, 3)] = 0.4
    stale_haul: Annotated[float, setting("Ticks added per 1,000 since the extractor was seen.", 0, 50)] = 5.0
    poor_haul: Annotated[float, setting("Ticks a load past which a Miner looks for better ore.", 5, 1000)] = 18.0
    prospect_rate: Annotated[float, setting("The steps that it gives to that, per tick of excess.", 0, 10)] = 1.0
    prospect_radius: Annotated[float, setting("How far from its depot it looks.", 3, 40)] = 11.0
    prospect_overhead: Annotated[float, setting("Added to the distance of a place to look from.", 0.1, 20)] = 2.0
    near_haul: Annotated[int, setting("How far it first looks for ore, and the farthest to mine by hand.", 4, 60)] = 16
    far_haul: Annotated[int, setting("How far it looks next, before it tries the whole map.", 4, 120)] = 40
    depot_shortlist: Annotated[int, setting("The depots to which a route is worked out.", 1, 20)] = 4
    haul_review: Annotated[int, setting("How long it keeps to one extractor when mining by hand.", 1, 200)] = 40

    # Supply
    plenty: Annotated[int, setting("The stock at which a cog that ran out of hearts stops mining.", 1, 300)] = 29
    supplier_plenty: Annotated[int, setting("The stock at which the supplier of a crew does.", 1, 300)] = 40
    spare_stock: Annotated[int, setting("The stock up to which an idle supplier mines.", 0, 350)] = 80
    reserve: Annotated[int, setting("The stock up to which an idle cog mines by hand; twice in pairs.", 0, 300)] = 40
    shortage: Annotated[int, setting("With the hub low for this long, a supplier mines regardless.", 0, 10000)] = 600
    neglect: Annotated[int, setting("An element that nobody has brought for this long is left to it.", 0, 2000)] = 100
    stint: Annotated[int, setting("It takes a break from mining that gains nothing for this long.", 50, 10000)] = 600
    demand: Annotated[float, setting("The hearts a tick that a mixed team spends against the Clips.", 0, 0.2)] = 0.035
    rival_demand: Annotated[float, setting("The same against rival teams.", 0, 0.2)] = 0.04
    window: Annotated[int, setting("The ticks over which it measures its teammates' mining.", 50, 3000)] = 400
    bank_from: Annotated[int, setting("The tick from which it banks for the rest of the game.", 0, 10000)] = 130
    insurance: Annotated[float, setting("The share of that to have of an element that others mine.", 0, 1)] = 0.6
    top_up: Annotated[float, setting("The share below which it carries an element to a full bank.", 0, 1)] = 0.6
    least_loads: Annotated[float, setting("The fewest loads for which it sets out to bank.", 0, 50)] = 5.0
    bank_share: Annotated[float, setting("The most of the bank that one element needs.", 0, 0.5)] = 0.3
    mining_pace: Annotated[float, setting("The units a tick that it counts on mining.", 0.2, 10)] = 1.6
    ore_until: Annotated[int, setting("The tick by which rival teams will have taken the ore.", 0, 10000)] = 2000

    # Hearts
    spare_hearts: Annotated[float, setting("It leaves a slow hub with this many over its sector's need.", 0, 10)] = 0.7
    least_hearts: Annotated[int, setting("The fewest that it leaves a slow hub with.", 1, 10)] = 4
    hub_patience: Annotated[int, setting("It leaves with fewer after waiting this long for one more.", 0, 500)] = 48
    dry_spell: Annotated[int, setting("With no deposit for this long, nobody else is mining.", 1, 500)] = 40
    famine: Annotated[int, setting("With no heart for this long, it mines whatever the others do.", 1, 2000)] = 130
    at_hub: Annotated[int, setting("The steps within which it is at the hub.", 2, 12)] = 5

    # Rigs
    scramble_worth: Annotated[float, setting("The worth of scrambling a junction, where aligning is 1.", 0, 3)] = 0.74
    rig_loyalty: Annotated[float, setting("How much better a tour with the other rig must be.", 1, 5)] = 1.45
    rig_review: Annotated[int, setting("How often a lone champion on a tour compares the rigs.", 1, 1000)] = 20
    hub_stop: Annotated[float, setting("The ticks that a stop at the hub adds to a tour.", 1, 100)] = 16.5
    ambush: Annotated[int, setting("The longest that a Scrambler waits for a ship to retake a gateway.", 0, 200)] = 120
    ambush_steps: Annotated[int, setting("The farthest that it goes to do so.", 0, 60)] = 16

    # Junctions. One in the cog's own sector is worth 1.
    next_door: Annotated[float, setting("The worth of one in the rest of its quadrant.", 0, 1)] = 0.17
    elsewhere: Annotated[float, setting("The same elsewhere, if it is fresh or the team holds too few.", 0, 1)] = 0.11
    fresh: Annotated[int, setting("A junction seen this recently is fresh.", 0, 1000)] = 60
    too_few: Annotated[int, setting("If the team holds fewer after the opening, each cog minds it all.", 0, 176)] = 50
    deserted: Annotated[int, setting("It then works alone if no crewmate has moved for this long.", 100, 10000)] = 600
    trial: Annotated[int, setting("From this tick, it leaves a crew that achieves nothing.", 100, 10000)] = 500
    hopeless: Annotated[int, setting("That is one whose team holds fewer junctions than this.", 0, 176)] = 10
    near_bias: Annotated[float, setting("How much more one is worth at the hub than at the rim.", 0, 1.5)] = 0.39
    opening_bonus: Annotated[float, setting("Added for each junction found that it brings into range.", 0, 1)] = 0.1
    doomed: Annotated[float, setting("The factor for one beside a ship that will capture it outright.", 0, 2)] = 0.8
    gateway: Annotated[float, setting("The factor for a gateway: one that a ship must hold to advance.", 0, 10)] = 1.89
    shelter: Annotated[float, setting("The weight, as a power, of being nearer its hub than a rival's.", 0, 6)] = 1.0
    pending: Annotated[float, setting("The factor for one that waits on another cog's work.", 0, 1)] = 0.5
    overhead: Annotated[float, setting("Added to every distance, so that worth counts too.", 0.1, 40)] = 4.0
    loyalty: Annotated[float, setting("How much better a goal must be to replace the one in hand.", 1, 3)] = 1.15
    shortlist: Annotated[int, setting("The goals for which a route is worked out.", 1, 20)] = 6
    refusals: Annotated[int, setting("Failed bumps in a row that prove a refusal, not a late reply.", 1, 20)] = 5
    curiosity: Annotated[float, setting("The worth of seeing a cell that could hold a junction.", 0, 0.05)] = 0.0039
    density: Annotated[float, setting("The junctions to expect for each such cell.", 0, 0.05)] = 0.011
    beyond: Annotated[float, setting("The factor for one where a junction would be out of range.", 0, 1)] = 0.2
    look_overhead: Annotated[float, setting("Added to the distance of a lookout.", 0.1, 20)] = 1.0
    at_hand: Annotated[int, setting("A junction this near is taken before any more exploring.", 0, 30)] = 6

    # Guesses at who holds the junctions out of view
    horizon: Annotated[int, setting("Ticks unseen past which a change of owner grows no likelier.", 1, 10000)] = 600
    contested: Annotated[float, setting("The factor for a change that takes more than one bump.", 0.01, 1)] = 0.2
    minded: Annotated[float, setting("The factor for a teammate's gain in the cog's own area.", 0.001, 1)] = 0.05

    # Guarding
    guard_slack: Annotated[int, setting("How early it aims to be beside a ship's next victim.", 0, 200)] = 18
    detour: Annotated[float, setting("How much longer than the open way it takes a route to be.", 1, 3)] = 1.3
    front_depth: Annotated[float, setting("How far behind that victim another may have gone instead.", 0, 30)] = 3.0
    stale: Annotated[int, setting("While junctions are missing, it visits any unseen for this long.", 50, 10000)] = 1000

    # Routes. A step on friendly or neutral ground costs 4.
    hostile_toll: Annotated[int, setting("The cost of a step on hostile ground.", 1, 80)] = 7
    unknown_toll: Annotated[int, setting("Added for a cell never seen.", 0, 80)] = 1
    occupied_toll: Annotated[int, setting("Added for a cog in the way, and per tick that it stands still.", 0, 80)] = 5
    waiting_toll: Annotated[int, setting("Added for each tick that the energy for a step takes to gather.", 0, 20)] = 3
    hp_margin: Annotated[int, setting("What must be left on getting back to friendly ground.", 1, 60)] = 8
    stroll: Annotated[int, setting("Between two friendly cells this near, HP needs no thought.", 0, 30)] = 12
    pacing_steps: Annotated[int, setting("It gives up a goal after this many tries that get nowhere.", 5, 1000)] = 30
    shun_ticks: Annotated[int, setting("For how long it passes over a goal that it has given up.", 1, 2000)] = 100
    glance: Annotated[int, setting("How long it keeps to an errand whose worth changes with each step.", 1, 20)] = 3
    rest_ticks: Annotated[int, setting("How long it rests before it looks for work again.", 1, 200)] = 40
    review: Annotated[int, setting("The longest that it keeps to an errand without a second thought.", 1, 100)] = 10
