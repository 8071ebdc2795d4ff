"""Prove, grade and choose deals. No key is trusted until the referee has replayed it."""
