"""The game on its earlier engine, MettaGrid, which the extra `cogs-vs-clips` installs."""
