class Tuning:
    """The champion's settings. Times are in ticks, distances in steps, and amounts of material in hearts' worth."""

    sharing = True  # Align Clip junctions where the game allows it. Off, it scrambles them first.

    # The opening. Each champion has a quota: its turn for hearts comes when the team has mined that much.
    lead_share = 0.375  # Of the champions, those that start as Aligners. The rest mine.
    supplier_share = 0.25  # Those that take no sector, and mine whenever the team is short.
    lead_quota = 5.5  # Of the first lead,
    lead_gap = 9.8  # and from one lead to the next.
    miner_quota = 24.0  # Of the first Miner to turn Aligner,
    miner_gap = 12.0  # and from one to the next.
    supplier_quota = 90.0
    found_until = 70  # Until this tick, a lead's hearts go to depots for the Miners,
    hope_until = 65  # and a Miner counts on one.
    pair_from = 300  # Before this tick there are too few Clip junctions for a Scrambler.
    scout_until = 200
    scout_lead = 0.68  # How much before its quota a scouting lead turns back, for each step that it is from the hub.

    # Mining
    haul_loads = 1.9  # The loads over which the way to an extractor is spread.
    balance = 7.5  # Ticks added to a haul for each Miner's load by which its element is ahead of the scarcest,
    foreign_element = 5.3  # if it is not the cog's own element, so that not all go for the same one,
    tether = 0.4  # and for each step that it is from the cog's post.
    poor_haul = 18.0  # Ticks a load, past which a Miner looks for a better extractor,
    prospect_rate = 1.0  # for so many steps in all for each tick by which its haul is poor,
    prospect_radius = 11.0  # and so far from its depot.
    plenty = 24  # The stock at which a cog that ran out of hearts stops mining,
    supplier_plenty = 40  # and at which one that mines for strangers does.
    reserve = 40  # The stock up to which a cog with time to spare mines by hand; twice this without sharing.
    shortage = 600  # With the hub low for this long, a supplier mines,
    neglect = 100  # or for this long, if among strangers of whom none mines.

    # Hearts
    spare_hearts = 0.7  # It leaves a slow hub with this many beyond what its sector should need,
    least_hearts = 4  # but no fewer than this,
    hub_patience = 48  # unless it has waited this long for one more.
    dry_spell = 40  # With no deposit for this long, nobody else is mining.
    famine = 130  # With no heart for this long, it mines whatever the others do.

    # Junctions. One in the cog's own sector is worth 1.
    next_door = 0.17  # The worth of one in the rest of its quadrant,
    elsewhere = 0.11  # and in the rest of the map,
    fresh = 60  # if it was seen this recently,
    too_few = 50  # or if the team holds fewer than this once the opening is over.
    near_bias = 0.39  # How much more one is worth at the hub than at the rim, so that little is left behind.
    opening_bonus = 0.1  # Added for each known junction that it brings into range.
    doomed = 0.8  # The factor for one so near a ship that it will not be held for long.
    overhead = 4.0  # Added to every distance, so that nearness is not all that counts.
    loyalty = 1.15  # How much better another goal must be to replace the one in hand.
    curiosity = 0.0039  # The worth of seeing a cell that could hold a junction.
    beyond = 0.2  # The factor for one where a junction would be out of range.
    look_overhead = 1.0
    at_hand = 6  # A junction this near is taken before any more exploring.

    # Guarding
    guard_slack = 18  # How early it aims to be beside a ship's next victim.
    front_depth = 3.0  # A junction this much farther from a ship than that victim may have gone in its place.
    stale = 1000  # After this long, any junction is worth another look while some are missing.

    # Routes. A step on friendly or neutral ground costs 4.
    hostile_toll = 7
    unknown_toll = 1  # Added for a cell never seen.
    occupied_toll = 5  # Added for a cog in the way, and again for each tick that it has stood still.
    hp_margin = 8  # What must be left on getting back to friendly ground.
    pacing_steps = 30  # An empty Miner that takes this many steps on a few cells is swinging between routes.
