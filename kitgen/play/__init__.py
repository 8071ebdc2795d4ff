"""The rules as pure functions. This is the referee: every key passes through it."""
