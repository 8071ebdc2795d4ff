"""The cards, mats and other sheets of a card game, and its share of the common ones."""
