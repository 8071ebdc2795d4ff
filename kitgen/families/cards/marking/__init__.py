"""Read a record as people write and paste it, and play it through the referee."""
