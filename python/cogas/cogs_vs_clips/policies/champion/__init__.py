"""Our best player. `tuning.py` has its numbers and `player.py` its priorities."""

from cogas.cogs_vs_clips.policies.champion.player import Champion

__all__ = ["Champion"]
