"""Make up questions about any small puzzle, and prove their answers."""
