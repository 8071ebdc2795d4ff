"""What to print and how: options, paper, and the plan of parts. Nothing here draws."""
