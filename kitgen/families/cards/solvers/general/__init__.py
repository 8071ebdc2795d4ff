"""The solver for any game. Start at `solver`; `encoding`, `plays` and `states` are a fast referee.

`search` sees every card. `strategies` see only what `hidden_cards` shows them.
"""
