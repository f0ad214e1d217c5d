"""Teammates that follow none of the champion's conventions, for the fields of the gauntlet."""
