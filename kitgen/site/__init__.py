"""The static activity library."""
