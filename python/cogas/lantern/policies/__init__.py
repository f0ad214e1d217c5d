"""The built-in players of Lantern."""
