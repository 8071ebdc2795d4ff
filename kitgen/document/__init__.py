"""What a sheet is made of, and what the writers take: blocks, in sections, in a page's frame."""
