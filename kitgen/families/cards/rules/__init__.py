"""The `referee` says which moves are allowed, `effects` what they do, `deal_numbers` the starts."""
