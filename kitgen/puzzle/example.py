"""The worked example: a solved deal, of which the rules sheet prints the first few moves."""

from dataclasses import dataclass

from kitgen.puzzle.deal import Deal

MOST_SHOWN = 4


@dataclass(frozen=True)
class Example:
    deal: Deal
    shown: int  # how many of its moves are printed
