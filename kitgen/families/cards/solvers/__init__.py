"""The solvers: `chain_games` (Golf), `parking_games` (Colorado), and `general` for all the rest."""
