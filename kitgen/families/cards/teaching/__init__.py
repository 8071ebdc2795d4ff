"""A game's rules as a list to teach, and the made-up moves that picture them."""
