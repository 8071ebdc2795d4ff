"""The referee: deal numbers, which moves are allowed, and what they do."""
