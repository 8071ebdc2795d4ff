"""Ferrying travellers over a river in a boat that is too small for them all."""
