from dataclasses import dataclass


@dataclass(kw_only=True)
class Settings:
    """The champion's numbers. All six seats need the same ones, because each works out what the others do."""

    # Who does what.
    looms: int = 3  # How many to work, the nearest first.
    hunters: int = 3
    help_range: int = 25  # A hunter with nothing left to do joins another who is this near.

    # Guesses about the rivals.
    mixed_guesses_up_to: int = 3  # With this many teams, each rival is guessed to be on tape or idle by itself.
    peers_up_to: int = 3  # With this many teams, one guess is that every village is a champion.
    test_range: int = 7  # How far from its loom a keeper goes to tell two guesses apart.
    tests: int = 3  # Plantings that it will try on any one guess.

    # Keepers.
    roadside: int = 6  # On the way to wheat, a lantern is planted this far out, to leave the near plots free.
    water_from: int = 9  # A lone keeper whose wheat is this far off also draws water, which doubles its load.
    water_detour: int = 4
    weeding: int = 3  # Tumors this near a loom are struck before they freeze it.

    # Hunters. Worths are in steps.
    chase_range: int = 7
    look_ahead: int = 6
    kill_worth: float = 30.0
    haste: float = 0.9
    wound_cost: float = 30.0  # For all the wounds that it can still take.
    death_cost: float = 100.0
    spear_cost: float = 5.0
    rearm_range: int = 15

    # What a step costs on top of its tick.
    tumor_toll: int = 12
    beside_tumor_toll: int = 4
    villager_toll: int = 20
    doubt_toll: int = 20

    # A seat on its own.
    late_odds: float = 0.002
    blocked_odds: float = 0.003
    reaped_odds: float = 0.01
    busy_odds: float = 0.05  # That a weave fails because a mate or rival got there first.
    stolen_odds: float = 0.01
    search_after: int = 150  # Ticks without a weave before it doubts all its accounts.
    search_radius: int = 4
    give_up_after: int = 400
    lives: int = 2  # After this many deaths it only keeps itself alive, for its share of the income.
