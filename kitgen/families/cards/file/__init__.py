"""The part of an activity file that describes a card game, and the checks on it."""
