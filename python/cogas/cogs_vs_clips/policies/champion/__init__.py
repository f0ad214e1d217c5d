"""Our best player. `settings.py` has its numbers and `policy.py` its priorities."""

from .policy import Champion

__all__ = ["Champion"]
