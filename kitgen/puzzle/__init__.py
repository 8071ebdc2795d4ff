"""What every puzzle has, and the protocols by which a family supplies the rest."""
