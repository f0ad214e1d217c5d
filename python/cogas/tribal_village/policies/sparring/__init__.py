"""Rivals for the fields of the gauntlet."""
