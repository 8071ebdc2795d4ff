"""Puzzles on a board, whose pieces step, jump or slide from place to place."""
