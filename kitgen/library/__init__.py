"""Find an activity file, and load it."""
