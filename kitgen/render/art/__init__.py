"""Cards, disks and positions as pictures."""
