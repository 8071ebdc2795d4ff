"""Which sentences a card game needs."""
