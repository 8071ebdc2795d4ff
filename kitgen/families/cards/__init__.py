"""Games of cards, disks and beads, which are moved between piles."""
