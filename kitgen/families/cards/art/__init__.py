"""Cards, piles and moves as pictures."""
