"""What puzzles share that hide nothing, and are played with a few pieces on one mat."""
