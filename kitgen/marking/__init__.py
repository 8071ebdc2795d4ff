"""A player's moves as they wrote them in, a verdict out."""
