"""Search a board quickly, say why one is impossible, and list the starts that numbers deal."""
