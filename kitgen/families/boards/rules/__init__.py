"""How a board's pieces move, and which boards are the same puzzle."""
