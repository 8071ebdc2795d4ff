"""A class list in, pupils out."""
