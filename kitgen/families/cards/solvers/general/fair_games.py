"""Deal a game for a strategy. Only this module holds the hidden cards."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from kitgen.families.cards.solvers.general.effects import played
from kitgen.families.cards.solvers.general.encoding import DOWN, UNKNOWN, CodedRules, Memo, State
from kitgen.families.cards.solvers.general.plays import Play
from kitgen.families.cards.solvers.general.safe_plays import safe_cards, safe_play
from kitgen.families.cards.solvers.general.scores import BY_THE_TIPS, PLAYING, Weights, pile_scores
from kitgen.families.cards.solvers.general.search import any_line
from kitgen.families.cards.solvers.general.states import is_won, state_key
from kitgen.families.cards.solvers.general.strategies import (
    can_draw,
    drawn,
    making_way,
    noticed,
    planned,
    prospects,
)
from kitgen.progress import Progress

ENDGAME = 3000  # states that are searched once every card has been seen
MOST_PLAYS = 8  # for each card; a game that takes more is going round in circles
SECOND_LOOKS = 2  # before the tips' player believes that nothing can move

_MASK = bytes(range(DOWN)) + bytes([DOWN + UNKNOWN]) * DOWN
_UNSEEN = bytes([UNKNOWN])


class _Table:
    """The real state, the plays made so far, and what a player has seen of it."""

    def __init__(self, game: CodedRules, state: State, knows_stock: bool = False) -> None:
        self.game, self.state, self.line, self.knows_stock = game, state, list[Play](), knows_stock

    def play(self, play: Play) -> None:
        self.line.append(play)
        self.state = played(self.game, self.state, play)

    def sight(self, turning: bool = False) -> State:
        """Hide what has not been seen. A player who is `turning` sees the card to be placed."""
        piles, rules = [cards.translate(_MASK) for cards in self.state[:-1]], self.game.rules
        if rules.stock:
            cards = piles[rules.stock.index]
            self.knows_stock |= not cards  # whatever comes back to it has been through the waste
            shown = cards[-1:] if turning and not (rules.waste or rules.row) else b""
            if not self.knows_stock:
                piles[rules.stock.index] = _UNSEEN * (len(cards) - len(shown)) + shown
        return (*piles, self.state[-1])

    @property
    def has_gone_on_too_long(self) -> bool:
        return len(self.line) > MOST_PLAYS * len(self.game.rules.deck.cards)


def fair_line(
    game: CodedRules, start: State, progress: Progress, weights: Weights = PLAYING
) -> tuple[list[Play] | None, int]:
    """Play our one fixed strategy, and give its line if it wins, and the plays that it made."""
    table, been, stock = _Table(game, start), set[bytes](), game.rules.stock
    scores, safe = pile_scores(game.rules, weights), safe_cards(game.rules)
    # Where going through the stock costs nothing, it is all seen at the first chance.
    surveys = game.turns_at_will and stock and stock.rule.redeals == "unlimited"
    while not is_won(game, table.state):
        progress.poll()
        if (sight := table.sight()) == table.state:
            found = any_line(game, sight, (), ENDGAME, progress)
            return table.line + found.line if found.line else None, len(table.line) + found.visited
        been.add(state_key(game, sight))
        line, then_draw = planned(game, weights, sight, been)
        if not (line or then_draw) or table.has_gone_on_too_long:
            return None, len(table.line)
        for play in line:
            table.play(play)
            if (sight := played(game, sight, play)) != table.sight() or is_won(game, table.state):
                break  # a new card has been seen
        else:
            while then_draw:
                if not (draw := drawn(game, scores, table.sight(turning=True))):
                    return None, len(table.line)
                table.play(draw)
                # To turn past an ace and come back for it would look wrong to any player.
                while surveys and safe and (sent := safe_play(safe, table.sight())):
                    table.play(sent)
                then_draw = bool(surveys) and can_draw(game, table.sight())
    return table.line, len(table.line)


def tips_wins(
    game: CodedRules, start: State, goal: State, chances: Iterable[Random]
) -> Iterator[bool]:
    """Play as one who looks only a move ahead, and turns the stock until a card can be used."""
    scores = pile_scores(game.rules, BY_THE_TIPS)
    options = Memo(partial(prospects, game, scores))  # one deal's games go over the same ground

    def wins(chance: Random) -> bool:
        # Such a player only takes the next card that plays, which needs no memory of the stock.
        table, looks = _Table(game, start, game.turns_at_will), 0
        while not is_won(game, table.state, goal):
            if looks > SECOND_LOOKS or table.has_gone_on_too_long:
                return False
            before, sight = len(table.line), table.sight()
            if play := noticed(options[sight], chance):
                table.play(play)
            else:
                line, then_draw = making_way(game, scores, sight)
                for play in line:
                    table.play(play)
                if then_draw and (draw := drawn(game, scores, table.sight(turning=True))):
                    table.play(draw)
            looks = 0 if len(table.line) > before else looks + 1
        return True

    return map(wins, chances)
