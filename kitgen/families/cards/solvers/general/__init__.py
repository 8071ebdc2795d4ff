"""The solver for any game. It knows only the rules, and the referee replays all that it finds."""
