"""Our best Polis player."""

from .policy import Champion

__all__ = ["Champion"]
