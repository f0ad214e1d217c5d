"""
The native worlds and geometry of cogas.
"""
from __future__ import annotations
from . import grid
__all__: list[str] = ['grid']
