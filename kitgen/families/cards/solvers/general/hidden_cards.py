"""Play a game out for a strategy. Only this module holds the cards that it has not seen."""

from collections.abc import Iterable, Iterator
from functools import partial
from random import Random

from kitgen import progress
from ...rules.pile_roles import has_endless_talon
from . import strategies
from .codes import DOWN, UNKNOWN, Memo, Play, State
from .encoding import CodedRules
from .greedy_search import greedy_search
from .safe_plays import find_safe_cards, find_safe_play
from .scores import TIPS_WEIGHTS, Weights, tabulate_scores
from .search import Result, best_first_search
from .states import apply_play, is_won
from .summaries import Summary, make_summariser

ENDGAME_STATES = 3000  # that are searched once every card has been seen
GREEDY_ENDGAME_STATES = 200
MAX_PLAYS_PER_CARD = 8  # a game that takes more is going round in circles
SECOND_LOOKS = 2  # before the player who follows the tips believes that nothing can move

_UNSEEN = bytes([UNKNOWN])
_MASK_FACE_DOWN = bytes(range(DOWN)) + bytes([DOWN + UNKNOWN]) * DOWN  # for bytes.translate


class _Table:
    """The real state, the plays made so far, and what a player has seen."""

    def __init__(self, game: CodedRules, state: State, knows_stock: bool = False) -> None:
        self.game, self.state, self.line, self.knows_stock = game, state, list[Play](), knows_stock
        self._stock = game.rules.stock
        self._most_plays = MAX_PLAYS_PER_CARD * len(game.rules.deck.cards)

    def play(self, play: Play) -> None:
        self.line.append(play)
        self.state = apply_play(self.game, self.state, play)

    def view(self, drawing: bool = False) -> State:
        """Mask what has not been seen. A player who is `drawing` sees the card to be placed."""
        rules, (*piles, redeals) = self.game.rules, self.state
        if self.game.has_face_down:
            piles = b"\0".join(piles).translate(_MASK_FACE_DOWN).split(b"\0")
        if stock := self._stock:
            cards = piles[stock.index]
            self.knows_stock |= not cards  # whatever comes back to it has been through the waste
            if not self.knows_stock:
                shown = cards[-1:] if drawing and not (rules.waste or rules.row) else b""
                piles[stock.index] = shown.rjust(len(cards), _UNSEEN)
        return *piles, redeals

    def is_going_in_circles(self) -> bool:
        return len(self.line) > self._most_plays


def play_with_lookahead(
    game: CodedRules, start: State, weights: Weights
) -> tuple[list[Play] | None, int]:
    """Play one game. Give its line if it wins, and count the states that it went through."""
    table, past = _Table(game, start), set[Summary]()
    scores, safe = tabulate_scores(game.rules, weights), find_safe_cards(game.rules)
    summarise = make_summariser(game.rules, True)
    # Where going through the stock costs nothing, it is all seen at the first chance.
    draws_all = game.turns_freely and has_endless_talon(game.rules)
    while not is_won(game, table.state):
        progress.poll()
        if (view := table.view()) == table.state:
            _, ending, visited = _search_ending(game, view)
            return table.line + ending if ending else None, len(table.line) + visited
        past.add(summarise(view))
        gain = strategies.plan_line(game, weights, view, past)
        line = gain or strategies.plan_way_to_draw(game, scores, view)
        if line is None or table.is_going_in_circles():
            return None, len(table.line)
        must_draw = not gain
        for play in line:
            table.play(play)
            view = apply_play(game, view, play)
            if view != table.view() or is_won(game, table.state):
                must_draw = False  # a new card has been seen, so plan again
                break
        while must_draw:
            if not (draw := strategies.choose_draw(game, scores, table.view(drawing=True))):
                return None, len(table.line)
            table.play(draw)
            # To turn past an ace and come back for it would look wrong to any player.
            while draws_all and (safe_play := find_safe_play(safe, table.view())):
                table.play(safe_play)
            must_draw = draws_all and strategies.can_draw(game, table.view())
    return table.line, len(table.line)


def _search_ending(game: CodedRules, state: State) -> Result:
    if (greedy := greedy_search(game, state, GREEDY_ENDGAME_STATES)).line:
        return greedy
    verdict, line, visited = best_first_search(game, state, ENDGAME_STATES)
    return Result(verdict, line, greedy.visited + visited)


def play_by_tips(game: CodedRules, start: State, chances: Iterable[Random]) -> Iterator[bool]:
    """Look only one move ahead, and turn the stock until a card can be used. Say if each wins."""
    scores = tabulate_scores(game.rules, TIPS_WEIGHTS)
    options = Memo(partial(strategies.list_options, game, scores))  # the games share many states
    draws = Memo(partial(strategies.choose_draw, game, scores))

    def wins(chance: Random) -> bool:
        # Such a player only takes the next card that plays, which needs no memory of the stock.
        table, idle_looks = _Table(game, start, knows_stock=game.turns_freely), 0
        while not is_won(game, table.state):
            if idle_looks > SECOND_LOOKS or table.is_going_in_circles():
                return False
            plays_before, view = len(table.line), table.view()
            if play := strategies.choose_by_tips(options[view], chance):
                table.play(play)
            elif (line := strategies.plan_way_to_draw(game, scores, view)) is not None:
                for play in line:
                    table.play(play)
                if draw := draws[table.view(drawing=True)]:
                    table.play(draw)
            idle_looks = 0 if len(table.line) > plays_before else idle_looks + 1
        return True

    return map(wins, chances)
