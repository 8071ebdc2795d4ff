"""The content model: what an activity file says, checked and frozen."""
