"""The rivals of Lantern's gauntlet."""
