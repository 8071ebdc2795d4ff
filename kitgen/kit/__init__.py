"""From proved deals and a plan of parts to a kit's checked files."""
