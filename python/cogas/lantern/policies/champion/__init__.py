"""Our best Lantern player."""

from .policy import Champion

__all__ = ["Champion"]
