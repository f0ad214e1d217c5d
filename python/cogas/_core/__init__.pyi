"""
The native worlds and geometry of cogas.
"""
from __future__ import annotations
__all__: list[str] = list()
