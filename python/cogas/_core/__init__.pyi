"""
The native worlds and geometry of cogas.
"""
from __future__ import annotations
from . import grid
from . import lantern
from . import cogs_vs_clips
from . import polyworld
from . import tribal_village
from . import tribal_village_queries
__all__: list[str] = ['cogs_vs_clips', 'grid', 'lantern', 'polyworld', 'tribal_village', 'tribal_village_queries']
