"""Sorting counters by colour, from tube to tube."""
