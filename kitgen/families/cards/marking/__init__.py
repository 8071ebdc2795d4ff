"""Read a written record (`written_moves`), and play it through the referee (`follow`).

Text becomes `words` and `lines`. The `scanner` matches them to `forms` with a `vocabulary`.
"""
