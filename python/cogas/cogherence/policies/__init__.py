"""The built-in players of Cogherence."""
