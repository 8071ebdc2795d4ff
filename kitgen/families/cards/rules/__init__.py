"""The `referee` says which moves are allowed, `effects` what they do, `deal_numbers` the starts.

The rest is derived from the rules: `building`, `pile_roles`, `symmetry`, and a player's `view`.
"""
