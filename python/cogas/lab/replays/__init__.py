"""Replays of every game: opening, auditing, showing and playing on."""
