"""Every number of the champion. `champion@name=value` sets one, and `cogas tune` searches within the bounds.

Distances are in pixels. A hider's costs are roughly in hidden ticks, and a seeker's in ticks until a find.
"""

from typing import Annotated

from cogas.game import Tunable, setting


class Settings(Tunable):
    cover: Annotated[bool, setting("Whether a hider may drag a crate over itself.")] = True
    luck: Annotated[int, setting("Mixed with the seat's seed for a hider's random choices.")] = 0

    # A hider's search for a plan
    least_turns: Annotated[int, setting("It plans to the end of the build act, but at least this far.", 1, 4)] = 2
    most_turns: Annotated[int, setting("And at most this far.", 1, 10)] = 6
    spare_turns: Annotated[int, setting("Turns of the build act that it keeps for mishaps.", 0, 3)] = 1
    children: Annotated[int, setting("New plans in each generation.", 8, 400)] = 96
    parents: Annotated[int, setting("Plans that survive a generation.", 1, 32)] = 8
    generations: Annotated[int, setting("The most generations in a turn.", 1, 60)] = 16
    build_patience: Annotated[int, setting("Generations without a gain that end a search while building.", 1, 20)] = 5
    hunt_patience: Annotated[int, setting("The same in the hunt.", 1, 20)] = 1
    free_searches: Annotated[int, setting("Searches after which a plan that ends well covered is kept.", 1, 6)] = 2
    well_covered: Annotated[int, setting("The distance from its crate's centre that is near enough.", 0, 16)] = 3
    changes: Annotated[float, setting("Orders that a mutation changes, on average.", 1, 4)] = 1.5
    nudge_chance: Annotated[float, setting("The chance that a change only shifts a target.", 0, 1)] = 0.4
    least_nudge: Annotated[float, setting("The reach of the smallest such shift.", 1, 20)] = 4.0
    most_nudge: Annotated[float, setting("The reach of the largest.", 20, 800)] = 340.0
    least_scatter: Annotated[float, setting("The least reach of a new target from a crate or itself.", 5, 100)] = 25.0
    most_scatter: Annotated[float, setting("The greatest.", 100, 1500)] = 1100.0
    own_place_weight: Annotated[int, setting("As how many crates the hider counts for new targets.", 0, 10)] = 3
    push_chance: Annotated[float, setting("The chance that a new order is `push`.", 0, 0.4)] = 0.2
    wait_chance: Annotated[float, setting("The chance that it is `wait`.", 0, 0.3)] = 0.1
    lock_chance: Annotated[float, setting("The chance that it is `lock`, when helping Wardens.", 0, 0.3)] = 0.25
    crawl_chance: Annotated[float, setting("The chance that it crawls.", 0, 1)] = 0.15
    far_crate_chance: Annotated[float, setting("The chance that it names any crate, not the nearest.", 0, 1)] = 0.5

    # What a hider's plan costs
    exposure_looks: Annotated[int, setting("Points in each hunt turn at which exposure is measured.", 1, 6)] = 3
    base_traffic: Annotated[float, setting("How much seekers are expected to pass anywhere.", 0, 20)] = 3.0
    pen_traffic: Annotated[float, setting("How much more at the pen.", 0, 40)] = 10.0
    pen_reach: Annotated[float, setting("The distance over which that falls by a factor of e.", 50, 1500)] = 450.0
    seeker_traffic: Annotated[float, setting("How much more at a seeker that it sees.", 0, 100)] = 30.0
    seeker_reach: Annotated[float, setting("The distance over which that falls by a factor of e.", 20, 600)] = 150.0
    exposure_cost: Annotated[float, setting("For the root of the traffic that could light the hider.", 0, 40)] = 8.0
    depth_cost: Annotated[float, setting("For each pixel from its crate's centre, while it touches it.", 0, 40)] = 10.0
    approach_cost: Annotated[float, setting("For each pixel beyond that.", 0, 5)] = 1.0
    meddling_cost: Annotated[float, setting("For each crate of a teammate's that it moves.", 0, 400)] = 100.0
    turn_cost: Annotated[float, setting("For each turn that a move lies ahead.", 0, 30)] = 3.0
    passer_cost: Annotated[float, setting("For the root of passing seekers, which may creep in.", 0, 600)] = 250.0
    passer_reach: Annotated[int, setting("How far round it those are counted.", 8, 200)] = 32
    wanderers: Annotated[int, setting("The simulated seekers that show where seekers pass.", 20, 1000)] = 200
    wandering_turns: Annotated[int, setting("The turns that each of them walks.", 2, 20)] = 10
    whim_cost: Annotated[float, setting("The spread of a random cost by area, which varies its places.", 0, 200)] = 40.0
    whim_reach: Annotated[int, setting("The size of those areas.", 8, 300)] = 40

    # A hider's rollouts against Warden's seekers
    rollout_turns: Annotated[int, setting("The most turns of a rollout.", 1, 40)] = 21
    rollout_plans: Annotated[int, setting("The best plans, among which it seeks one that Warden misses.", 1, 16)] = 6
    program_share: Annotated[float, setting("The chance that they are programs, which pry by guess.", 0, 1)] = 0.5
    build_help_rounds: Annotated[int, setting("Rounds of search for Warden teammates' sake, building.", 0, 60)] = 16
    hunt_help_rounds: Annotated[int, setting("The same in the hunt.", 0, 40)] = 5
    help_rollouts: Annotated[int, setting("Plans that are rolled out in each such round.", 1, 64)] = 16
    help_own_share: Annotated[float, setting("How much a plan's own cost still counts then.", 0, 1)] = 0.1
    survey_reach: Annotated[int, setting("How far from the pen it tries a crate in the seekers' way.", 60, 600)] = 240
    survey_step: Annotated[int, setting("The spacing of those tries.", 16, 60)] = 24
    survey_share: Annotated[float, setting("How much of such a try's loss a plan that ends there bears.", 0, 1)] = 0.2
    survey_pull: Annotated[float, setting("And its cost for each pixel that it ends away from there.", 0, 10)] = 1.5
    layout_grain: Annotated[int, setting("Crates within this distance count as the same layout.", 1, 48)] = 12
    off_lane: Annotated[int, setting("A seeker seen further from where Warden would be is not one.", 20, 600)] = 150
    warden_slack: Annotated[int, setting("A hider this near to where Warden would be is taken for one.", 0, 40)] = 12

    # A seeker's belief before any evidence
    still_prior: Annotated[float, setting("The weight of a hider that keeps still in the open.", 0.001, 1)] = 0.13
    roaming_prior: Annotated[float, setting("Of one that roams.", 0.001, 1)] = 0.12
    covered_prior: Annotated[float, setting("Of one under a crate.", 0.001, 1)] = 0.2
    warden_prior: Annotated[float, setting("Of a Warden.", 0.001, 1)] = 0.5
    moth_prior: Annotated[float, setting("Of a Moth.", 0.001, 1)] = 0.15
    team_likeness: Annotated[float, setting("How much likelier a crate is once a teammate had one.", 1, 30)] = 4.0
    spawn_reach: Annotated[float, setting("The distance from a spawn that is e times rarer.", 100, 3000)] = 350.0
    drag_reach: Annotated[int, setting("How far from its start a crate tends to be dragged.", 16, 400)] = 160
    wall_prior: Annotated[float, setting("How much likelier a cell is for a crate if it is by a wall.", 1, 20)] = 3.0
    far_drag: Annotated[float, setting("The weight of anywhere else.", 0.001, 3)] = 0.4

    # How hiders may change in a turn
    sets_off: Annotated[float, setting("The chance that a still hider starts to roam.", 0, 0.4)] = 0.04
    settles: Annotated[float, setting("The chance that a roaming one stops.", 0, 0.9)] = 0.2
    takes_cover: Annotated[float, setting("The chance that a still one gets under a crate.", 0, 0.4)] = 0.004
    roam_reach: Annotated[int, setting("How far a roaming one gets.", 24, 400)] = 160
    stroll_reach: Annotated[int, setting("How far it gets half of the time.", 8, 400)] = 53
    arrival_looks: Annotated[float, setting("The share of a turn's light that it passed on arriving.", 0, 1)] = 0.25
    mistaken: Annotated[float, setting("The share of a found hider's map that goes to the others.", 0, 1)] = 0.3
    surprise: Annotated[float, setting("The share that is spread anew, so no mistake is final.", 0.00001, 0.1)] = 0.0004

    # A seeker's evidence
    fit_gain: Annotated[float, setting("The factor for a stock player that predicted a sound or find.", 1, 20)] = 3.0
    misfit_loss: Annotated[float, setting("The factor for one that did not.", 0.001, 1)] = 0.15
    convinced: Annotated[float, setting("Above this chance of a stock player, it plans by rollouts.", 0.1, 1)] = 0.4
    light_looks: Annotated[int, setting("Points in each turn at which a beam is counted.", 4, 60)] = 30
    miss_chance: Annotated[float, setting("That one such look misses a hider in the open.", 0.01, 0.95)] = 0.3
    least_miss_chance: Annotated[float, setting("That all of a turn's looks do.", 0.0001, 0.5)] = 0.02
    look_past_crate: Annotated[float, setting("The looks that a cell in a crate's shadow counts for.", 0, 3)] = 0.5
    own_noise_reach: Annotated[int, setting("A sound this near to a seeker is put down to it.", 0, 200)] = 60
    sound_doubt: Annotated[float, setting("The chance of a sound where no hider is.", 0.0001, 1)] = 0.02
    bump_doubt: Annotated[float, setting("The chance of a fixed crate that covers no hider.", 0.0001, 1)] = 0.03
    passed_by: Annotated[float, setting("That a crate is there, though a seeker went through.", 0.0001, 1)] = 0.02
    passed_reach: Annotated[int, setting("How far from a seeker's track that rules a crate out.", 0, 32)] = 24
    same_place: Annotated[int, setting("How far a seeker may end from where it was expected.", 1, 40)] = 10
    same_aim: Annotated[int, setting("The same for its aim, in brads.", 1, 40)] = 6
    lost_after: Annotated[int, setting("Unexplained turns after which a teammate is left out of plans.", 1, 15)] = 3
    pen_noise_reach: Annotated[int, setting("A push this near to the pen's door may be walling it.", 0, 400)] = 140
    dig_guesses: Annotated[int, setting("The nearest crates, by the map, that it tries to pry as it digs.", 0, 10)] = 3
    pry_tries: Annotated[int, setting("Turns in which it names a crate that is locked and near.", 1, 5)] = 2
    far_crate: Annotated[int, setting("A `pry` that takes it further than this was for another crate.", 20, 400)] = 100

    # The seekers' plan
    open_places: Annotated[int, setting("The most places in the open that are sampled from the belief.", 8, 96)] = 96
    covered_places: Annotated[int, setting("The most places under a crate.", 4, 160)] = 160
    patience: Annotated[float, setting("Ticks over which a find loses a factor of e in worth.", 100, 3000)] = 400.0
    unreached: Annotated[float, setting("The share of its worth that a place keeps if only neared.", 0.1, 1)] = 0.6
    backing: Annotated[float, setting("The share that it has to a seeker that is not there first.", 0, 0.5)] = 0.03
    keep_off: Annotated[int, setting("Places this near to a teammate's dig are left to it.", 16, 120)] = 72
    ticks_per_cell: Annotated[float, setting("Ticks to walk one more cell.", 1, 8)] = 3.0
    grope_ticks: Annotated[float, setting("Ticks to run into a crate, once it is near.", 0, 800)] = 200.0
    dig_ticks: Annotated[float, setting("Ticks from then until the find.", 0, 800)] = 130.0
    overshoot_ticks: Annotated[float, setting("Ticks for each pixel that a plan goes on past a crate.", 0, 2)] = 0.8
    directions: Annotated[int, setting("Directions that are tried for a first turn.", 8, 64)] = 32
    strides: Annotated[int, setting("Distances that are tried in each.", 1, 8)] = 5
    least_stride: Annotated[float, setting("The shortest of those.", 20, 200)] = 70.0
    most_stride: Annotated[float, setting("The longest.", 200, 900)] = 520.0
    second_directions: Annotated[int, setting("Directions that are tried for a second turn.", 4, 32)] = 16
    second_strides: Annotated[int, setting("Distances that are tried in each.", 1, 6)] = 3
    least_second_stride: Annotated[float, setting("The shortest of those.", 20, 200)] = 110.0
    openings: Annotated[int, setting("First turns that are tried with a second.", 1, 24)] = 8
    shortlist: Annotated[int, setting("Plans that each seeker rolls out against stock hiders.", 1, 48)] = 16
    rounds: Annotated[int, setting("How often each seeker chooses again, given the others.", 1, 4)] = 2

    # Varying the search for hiders under crates
    vary_above: Annotated[float, setting("It varies once the hiders are this likely to be covered.", 0, 1)] = 0.65
    listening_turns: Annotated[int, setting("Turns in which a beam follows sounds, for the team's luck.", 0, 6)] = 2
    hunch: Annotated[float, setting("The spread of the logarithm of a random weight by area.", 0, 1.5)] = 0.25
    hunch_reach: Annotated[int, setting("The size of those areas.", 8, 300)] = 40

    # Digging a hider out from under a crate
    dig_chance: Annotated[float, setting("It digs when a hider is this likely under the crate.", 0.01, 0.99)] = 0.2
    dig_reach: Annotated[int, setting("And when the crate is this near.", 40, 400)] = 130
    centre_step: Annotated[int, setting("The spacing at which a crate's centre is first tried.", 2, 8)] = 4
    wall_odds: Annotated[float, setting("How much likelier a centre is if it rests against a wall.", 1, 20)] = 5.0
    particles: Annotated[int, setting("The most centres that are followed.", 8, 400)] = 120
    exact_fit: Annotated[int, setting("An error up to which a centre needs no other explanation.", 0, 5)] = 1
    worst_fit: Annotated[int, setting("The greatest error with which one is still followed.", 1, 20)] = 5
    error_scale: Annotated[float, setting("The error that makes a centre half as likely.", 0.2, 10)] = 1.5
    negligible: Annotated[float, setting("Centres below this share of the best one's weight go.", 0, 0.5)] = 0.004
    off_centre: Annotated[float, setting("How far a hider tends to be from its crate's centre.", 1, 20)] = 4.0
    far_off_centre: Annotated[float, setting("The weight of anywhere under it, if its centre has 1.", 0, 0.2)] = 0.005
    dig_samples: Annotated[int, setting("Places of the hider against which each order is tried.", 2, 32)] = 10
    dig_strides: Annotated[int, setting("Distances at which targets are tried.", 2, 16)] = 8
    dig_refined: Annotated[int, setting("The best targets, round which every pixel is tried.", 0, 16)] = 5
    creep_ticks: Annotated[float, setting("Ticks to creep a pixel through a crate.", 4, 20)] = 10.0
    sideways_ticks: Annotated[float, setting("Ticks more for a pixel on the other axis.", 0, 15)] = 4.0
    reentry_ticks: Annotated[float, setting("Ticks to come at a crate anew, from outside it.", 0, 300)] = 70.0
    doubt_ticks: Annotated[float, setting("Ticks for each pixel that the hider's place is in doubt.", 0, 60)] = 9.0
    probe_ticks: Annotated[float, setting("Ticks to settle that by feeling for the crate's corner.", 0, 400)] = 120.0

    # Pursuing stock hiders
    unfound_cost: Annotated[float, setting("Ticks for each hider that is left after a rollout.", 0, 500)] = 100.0
    rank_cost: Annotated[float, setting("Ticks for each place that a plan stands lower on a shortlist.", 0, 20)] = 2.0
    beam_depth: Annotated[int, setting("Turns that a lone seeker among Wardens looks ahead.", 1, 10)] = 6
    beam_width: Annotated[int, setting("Tours that it keeps.", 1, 30)] = 7
    beam_orders: Annotated[int, setting("Orders that it tries for each hider.", 1, 20)] = 6
    ticks_per_pixel: Annotated[float, setting("Ticks to walk a pixel, for the rest of a tour.", 0.1, 2)] = 0.45
    ticks_per_find: Annotated[float, setting("Ticks more for each find on it.", 0, 200)] = 30.0
