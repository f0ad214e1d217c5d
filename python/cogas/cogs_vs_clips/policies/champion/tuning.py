class Tuning:
    """The champion's settings. Times are in ticks, and distances in steps."""

    sharing = True  # Align Clip junctions where the game allows it. Off, it scrambles them first.

    # The opening
    lead_share = 0.375  # The share of the champions that start as Aligners. The rest mine.
    supplier_share = 0.25  # The share that go on mining until the hub has plenty.
    lead_quota = 5.5
    lead_gap = 9.8
    miner_quota = 24.0
    miner_gap = 12.0
    supplier_quota = 90.0
    gate_shift = -0.01
    scout_until = 200
    found_until = 70
    scout_lead = 0.68
    hope_until = 65  # Until this tick, a Miner counts on the junctions near the hub becoming depots.

    # Mining
    haul_loads = 1.9  # The loads over which the way to an extractor is spread.
    balance = 7.5  # Ticks added to a haul for each Miner's load by which its element is ahead of the scarcest.
    home_bonus = 5.3  # Ticks taken off for the cog's own element, so that not all go for the same one.
    poor_haul = 18.0  # Ticks a load, past which a Miner would rather look for a better extractor.
    prospect_radius = 13.0
    prospect_rate = 1.0  # The steps that it goes looking, for each tick by which its best haul is poor.
    plenty = 24  # Hearts' worth in the hub at which any Miner stops.
    reserve = 40  # Hearts' worth up to which a cog with time to spare mines by hand; twice this without sharing.

    # Hearts
    spare_hearts = 0.7  # Taken beyond what its sector should need.
    least_hearts = 4
    hub_patience = 48  # How long it waits for one more heart.
    dry_spell = 40  # With no deposit for this long, nobody else is mining.
    famine = 133  # With no heart for this long, it mines whatever the others do.

    # Junctions
    overhead = 4.0  # Added to every distance, so that nearness is not all that counts.
    density = 0.011  # Junctions to be expected per unseen cell.
    curiosity = 0.0039  # The worth of seeing such a cell, against 1 for taking a junction.
    look_overhead = 1.0
    look_ticks = 3
    at_hand = 6  # A junction this near is taken before any more exploring.
    near_bias = 0.39  # How much more ground counts at the hub than at the rim, so that little is left behind.
    opening_bonus = 0.051  # For each known junction that taking this one brings into range.
    doomed = 0.8  # The worth of a junction that the next wave would take back.
    next_door = 0.17  # The worth of the rest of its quadrant, against 1 for its own sector,
    elsewhere = 0.11  # and of the rest of the map.
    fresh = 60  # For how long a sighting elsewhere is acted on.
    front_depth = 3.0
    stale = 1000
    tether = 0.4
    loyalty = 1.15  # How much better another goal must be to replace the one in hand.
    guard_slack = 10  # How early it aims to be beside a ship's next victim.

    # Safety
    friendly_toll = 4
    hostile_toll = 7
    unknown_toll = 1
    occupied_toll = 5
    hp_margin = 8  # What must be left on getting back to friendly ground.
    pacing_ticks = 30  # An empty Miner that walks this long on a few cells is swinging between routes.
