from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, TypeVar

from cogas.game import Tunable, setting

SomeRole = TypeVar("SomeRole")
MAX_SCATTER = 8  # The widest radius that `ParticleFilter.scatter` takes.


class Settings(Tunable):
    """The champion's numbers. All six seats need the same ones, because each works out what the others do."""

    replacements: ClassVar[Mapping[type, Any]] = {}  # For a role's class, a subclass to use in its place.

    # Who does what.
    looms: Annotated[int, setting("The most looms to work, the nearest first.", 1, 6)] = 6
    hunters: Annotated[int, setting("The most villagers that hunt.", 0, 6)] = 3
    help_range: Annotated[int, setting("A hunter whose nest is dead helps at one this near.", 0, 300)] = 50
    fair_gap: Annotated[float, setting("The lead in score at which a carrier relieves a keeper.", 0, 1000)] = 10.0

    # Guesses about the rivals.
    mixed_guesses_up_to: Annotated[int, setting("The most teams for guesses of unlike rivals.", 0, 8)] = 3
    peers_up_to: Annotated[int, setting("The most teams for the guess that all are champions.", 0, 8)] = 4
    probation: Annotated[int, setting("Ticks that a guess must last if it only explains a shortfall.", 0, 300)] = 40
    peer_probation: Annotated[int, setting("The same for the guess that all are champions.", 0, 300)] = 15
    test_range: Annotated[int, setting("Steps from its loom that a keeper goes to test a guess.", 0, 30)] = 7
    tests: Annotated[int, setting("Plantings that are tried on any one guess.", 0, 20)] = 3
    common_stall: Annotated[int, setting("A stall this long is taken to have struck all six.", 1, 100)] = 3
    roll_call: Annotated[bool, setting("Whether there are guesses that one of the six has not connected.")] = True
    absent_odds: Annotated[float, setting("That a mate has not left its first cell.", 0, 1)] = 0.2
    trust_after: Annotated[int, setting("Ticks that a forecast must outlast a hunt to prove it.", 1, 1000)] = 130

    # The planting pattern: a chequerboard round each loom.
    yard: Annotated[int, setting("The furthest that a lantern stands from its loom.", 4, 40)] = 13
    garden: Annotated[int, setting("Cells this near a loom are kept for wheat, in the plan.", 0, 3)] = 1
    loom_colour: Annotated[bool, setting("Whether lanterns go on the loom's own colour.")] = False
    roadside: Annotated[int, setting("On an errand, it plants at least this far from the loom.", 0, 20)] = 3

    # Keepers.
    water_alone_from: Annotated[int, setting("A lone keeper draws water if wheat is this far.", 0, 200)] = 9
    water_paired_from: Annotated[int, setting("The same for one of two keepers.", 0, 200)] = 22
    water_detour: Annotated[int, setting("The most steps that it goes out of its way for water.", 0, 100)] = 10
    weeding: Annotated[int, setting("Tumors this near a loom are struck before they freeze it.", 0, 20)] = 3
    spare_margin: Annotated[int, setting("Ticks kept in hand when it goes off for batteries.", 0, 100)] = 4

    # Hunters. Worths and costs are in steps.
    forge_detour: Annotated[int, setting("The most that it goes out of its way for a spear.", 0, 200)] = 4
    forge_haste: Annotated[float, setting("What each step to a forge adds, as it may freeze.", 0, 10)] = 0.4
    wary_from: Annotated[int, setting("With so few hit points it strikes tumors beside its path.", 0, 5)] = 2
    chase_range: Annotated[int, setting("This near a target, it picks its actions by rollouts.", 0, 30)] = 9
    look_ahead: Annotated[int, setting("The ticks of a rollout.", 1, 100)] = 14
    rethink_every: Annotated[int, setting("Ticks between searches for a better rollout.", 1, 100)] = 2
    ambushes: Annotated[int, setting("The rollouts that wait where a tumor will land.", 0, 100)] = 16
    kill_worth: Annotated[float, setting("The worth of a spawner or active tumor.", 0, 1000)] = 40.0
    haste: Annotated[float, setting("The share of that worth which is left after each tick.", 0, 1)] = 0.9
    wound_cost: Annotated[float, setting("The cost of all the wounds that it can still take.", 0, 1000)] = 80.0
    spear_cost: Annotated[float, setting("The cost of one of a spear's five hits.", 0, 1000)] = 5.0
    change_cost: Annotated[float, setting("The cost of a change of action, which may come late.", 0, 100)] = 3.0
    exposure_cost: Annotated[int, setting("The cost of a step beside a tumor, in quarter steps.", 0, 100)] = 6

    # What a step onto a cell costs, on top of its tick.
    tumor_toll: Annotated[int, setting("For a tumor.", 0, 100)] = 4
    beside_tumor_toll: Annotated[int, setting("Beside a tumor.", 0, 100)] = 3
    shore_toll: Annotated[int, setting("Beside water, so that a bridge is not missed by a cell.", 0, 100)] = 0
    villager_toll: Annotated[int, setting("For a villager.", 0, 100)] = 60
    doubt_toll: Annotated[int, setting("For a cell that is surely taken; less if less sure.", 0, 100)] = 100
    turn_toll: Annotated[int, setting("For a turn, which may come late.", 0, 20)] = 1
    hunter_turn_toll: Annotated[int, setting("The same for a hunter.", 0, 20)] = 2
    blind_turn_toll: Annotated[int, setting("The same when blind.", 0, 20)] = 1
    off_lane_toll: Annotated[int, setting("For the lanterns' colour, when blind.", 0, 100)] = 4
    near_miss_toll: Annotated[int, setting("For a fixed obstacle a diagonal step away, when blind.", 0, 20)] = 3
    trespass_toll: Annotated[int, setting("For its mate's side of the loom, when blind.", 0, 20)] = 2
    risk_toll: Annotated[int, setting("For a sure unseen tumor; by the square root if less sure.", 0, 100)] = 15

    # A blind seat's priors. The odds are for one action.
    late_odds: Annotated[float, setting("That the server repeats the action before.", 0, 0.5)] = 0.015
    blocked_odds: Annotated[float, setting("That something uncharted stops a step.", 0, 0.5)] = 0.001
    jostled_odds: Annotated[float, setting("The same near a loom, among villagers and lanterns.", 0, 0.5)] = 0.008
    village_radius: Annotated[int, setting("How far from a loom that holds.", 0, 40)] = 8
    still_blocked_odds: Annotated[float, setting("That it stops the next try too.", 0, 1)] = 0.35
    charted_odds: Annotated[float, setting("That a charted obstacle is really there.", 0.5, 0.99)] = 0.9
    loose_odds: Annotated[float, setting("That a lantern which seems to have room stops a step.", 0, 0.99)] = 0.25
    rival_stays_odds: Annotated[float, setting("That a rival is still where it was forecast.", 0, 1)] = 0.08
    plot_taken_odds: Annotated[float, setting("That a cell which looks free cannot be planted.", 0, 1)] = 0.2
    busy_odds: Annotated[float, setting("That a weave from the right cell fails at the start of a run.", 0, 0.5)] = 0.06
    stolen_odds: Annotated[float, setting("That one fails later in the run.", 0, 0.5)] = 0.04
    still_busy_odds: Annotated[float, setting("That a loom which was busy a tick ago still is.", 0.1, 1)] = 0.65
    busy_again_odds: Annotated[float, setting("That it is busy on a later try too.", 0, 1)] = 0.5
    unusable_odds: Annotated[float, setting("That a building fails however often it is tried.", 0.001, 0.5)] = 0.02
    held_odds: Annotated[float, setting("That a lantern which it could not plant is in its hand.", 0, 0.99)] = 0.5
    drift_odds: Annotated[float, setting("That a tick of the plan has put it anywhere near.", 0, 0.1)] = 0.002
    plan_odds: Annotated[float, setting("That it is where an unproven plan had it.", 0, 1)] = 0.3
    astray_odds: Annotated[float, setting("That no particle is right, when a search has failed.", 0, 1)] = 0.2
    astray_range: Annotated[int, setting("How far off it may then be, for each such search.", 1, MAX_SCATTER)] = 2
    off_colour_odds: Annotated[float, setting("That a first such error has taken it off the lanes.", 0, 1)] = 0.5
    mate_plot_odds: Annotated[float, setting("That a plot on the mate's side is taken.", 0, 1)] = 0.25
    mate_lane_odds: Annotated[float, setting("That the mate stands in one of its near lanes.", 0, 1)] = 0.02
    mate_house_odds: Annotated[float, setting("That somebody stands on a cell of the house.", 0, 1)] = 0.01
    mate_range: Annotated[int, setting("How far from the loom those near lanes reach.", 0, 40)] = 6
    particles: Annotated[int, setting("The most particles that it keeps.", 1, 1000)] = 200
    loyalty: Annotated[float, setting("How much better a particle must look to take the lead.", 1, 20)] = 1.5
    test_ticks: Annotated[int, setting("What testing a particle costs, besides the walk.", 1, 100)] = 1

    # Tumors that a blind seat cannot foresee. Costs are in ticks.
    unproven_odds: Annotated[float, setting("That tumors outlived a hunt which nothing has proved.", 0, 1)] = 0.7
    tumor_rate: Annotated[float, setting("New tumors in a tick, from each nest.", 0, 5)] = 0.68
    tumor_spread: Annotated[float, setting("The variance that their places gain in a tick.", 0, 50)] = 1.8
    frost: Annotated[float, setting("The cells that one tumor freezes.", 0, 50)] = 12.0
    yard_frost: Annotated[float, setting("The share of that frost which holds among lanterns.", 0, 1)] = 0.4
    freeze_ticks: Annotated[int, setting("A loom that has been idle so long may be frozen.", 0, 2000)] = 100
    unseen_ahead_cost: Annotated[float, setting("The cost of one that stops a step.", 0, 1000)] = 25.0
    unseen_beside_cost: Annotated[float, setting("The cost of one beside a step, where it wounds.", 0, 1000)] = 8.0
    reborn_care: Annotated[float, setting("Both are so many times more from a death to a weave.", 0, 20)] = 3.0

    # A blind keeper's trips. Costs and worths are in steps.
    edge_cost: Annotated[float, setting("Each diagonal neighbour, of a cell to harvest, that is bare.", 0, 100)] = 1.0
    frost_cost: Annotated[float, setting("A cell to harvest that is sure to be frozen.", 0, 500)] = 60.0
    bank_cost: Annotated[float, setting("The same for a place on the river bank.", 0, 500)] = 25.0
    trespass_cost: Annotated[float, setting("A cell to harvest or draw from on its mate's side.", 0, 500)] = 20.0
    land: Annotated[int, setting("How far from the loom the sides reach.", 0, 200)] = 40
    wheat_worth: Annotated[float, setting("One wheat, on a trip for water.", 0, 100)] = 10.0
    trip_steps: Annotated[int, setting("What a trip for wheat alone costs besides its walk.", 1, 100)] = 5
    water_liking: Annotated[float, setting("How much it favours a trip for water over that.", 0, 100)] = 0.8
    reaped_odds: Annotated[float, setting("That somebody else has had a cell of wheat.", 0, 0.5)] = 0.08
    barren_odds: Annotated[float, setting("That a whole patch gives nothing, frost aside.", 0, 1)] = 0.03
    sure_of_load: Annotated[float, setting("It harvests until it is this sure of a full load.", 0.1, 0.99)] = 0.85
    sure_of_seed: Annotated[float, setting("Less sure of any wheat, it tries another patch.", 0, 1)] = 0.65
    spare_fields: Annotated[int, setting("The most patches that it so tries.", 0, 10)] = 2
    patch_range: Annotated[int, setting("The furthest that it goes from one harvest to the next.", 1, 100)] = 6
    barren_range: Annotated[int, setting("After a short load it shuns the wheat this near.", 0, 20)] = 2
    sure_of_bank: Annotated[float, setting("Less sure to be at the river, it steps into it.", 0, 1)] = 0.93
    nudges: Annotated[int, setting("The most such steps.", 0, 20)] = 3
    bank_bed_from: Annotated[float, setting("It grows wheat on the bank if this likely to succeed.", 0, 1)] = 0.4

    # A blind keeper at its loom.
    sprout_odds: Annotated[float, setting("That watering and sowing a cell has worked.", 0, 1)] = 0.92
    miscount_odds: Annotated[float, setting("That a weave has taken its last wheat, against its count.", 0, 0.5)] = 0.03
    sure_of_pair: Annotated[float, setting("Less sure of two wheat, it grows one before it weaves.", 0, 1)] = 0.7
    sure_of_next: Annotated[float, setting("Less sure of wheat for the next weave, it tends again.", 0, 1)] = 0.95
    reap_below: Annotated[float, setting("Less sure of it with no water left, it reaps its seed.", 0, 0.99)] = 0.45
    sure_of_reserve: Annotated[float, setting("With no seed sown, it goes on if this sure of two.", 0, 0.99)] = 0.5
    sure_of_stock: Annotated[float, setting("Less sure of wheat after a failed search, it fetches more.", 0, 1)] = 0.8
    short_share: Annotated[float, setting("It walks into the loom to settle this share of its doubt.", 0.01, 1)] = 0.15
    yield_ticks: Annotated[int, setting("Ticks after a mate's planting for which it yields.", 0, 100)] = 12
    mate_wait: Annotated[int, setting("Ticks after it for which a failure means nothing.", 0, 100)] = 22
    refill_below: Annotated[float, setting("With less than this, it makes a trip when it yields.", 0, 11)] = 4.0
    mate_lost_after: Annotated[int, setting("It takes the wheat of a mate so long silent.", 1, 10_000)] = 250
    plant_tries: Annotated[int, setting("Failures after which it doubts that it has a lantern.", 1, 100)] = 8

    # Finding out where it is: at the loom, in a corner, or at a mine, a converter or an assembler.
    search_until: Annotated[float, setting("A search ends at these odds that it could succeed.", 0.01, 10)] = 0.5
    search_tries: Annotated[int, setting("One for the loom also ends after so many failures.", 1, 500)] = 25
    loom_searches: Annotated[int, setting("The searches for the loom, each wider, before it leaves.", 1, 10)] = 2
    fix_below: Annotated[float, setting("Less sure of its cell before a trip, it goes for a fix.", 0, 1)] = 0.12
    refix_below: Annotated[float, setting("The same after a trip.", 0, 1)] = 0.1
    wait_below: Annotated[float, setting("The same while it waits for its mate.", 0, 1)] = 0.25
    corner_steps: Annotated[int, setting("The longest walk into a corner.", 0, 300)] = 80
    wrong_try_cost: Annotated[float, setting("The steps that a wrong particle costs at the loom.", 0, 1000)] = 32.0
    corner_tumor_cost: Annotated[float, setting("The steps that an unseen tumor on that walk costs.", 0, 1000)] = 20.0
    fix_ticks: Annotated[int, setting("The most ticks that it searches for a building.", 0, 1000)] = 200
    frozen_fix_cost: Annotated[int, setting("The steps that it would go to avoid a frozen one.", 0, 2000)] = 100
    crowded_fix_cost: Annotated[int, setting("The same for one in a village.", 0, 500)] = 10
    give_up_after: Annotated[int, setting("Ticks without a weave, after which it stops work.", 0, 10_000)] = 900

    # Deaths. The village has five hearts, and the dead earn nothing.
    lives: Annotated[int, setting("Deaths after which it must make hearts to work again.", 0, 10)] = 1
    earned_lives: Annotated[int, setting("The most deaths that one load of hearts allows it.", 0, 5)] = 1
    mine_ticks: Annotated[int, setting("How long it goes on using a mine, to fill its load.", 0, 100)] = 16
    carrier_misses: Annotated[int, setting("Failed searches in a row that it allows itself for that.", 0, 10)] = 1
    return_until: Annotated[int, setting("After this tick, it stops work at its first death.", 0, 10_000)] = 1000

    def role(self, kind: type[SomeRole], *arguments: Any, **options: Any) -> SomeRole:
        role: SomeRole = self.replacements.get(kind, kind)(self, *arguments, **options)
        return role
