"""Remember what is worked out from a game's rules, for as long as those rules are in use."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from kitgen.activity.model import Rules

P = ParamSpec("P")
T = TypeVar("T")


def cached_on_rules(
    work: Callable[Concatenate[Rules, P], T],
) -> Callable[Concatenate[Rules, P], T]:
    """Keep results in the rules themselves, where a global cache would keep every game alive.

    Keyword arguments, such as a Progress, must not change the result.
    """

    @wraps(work)
    def cached(rules: Rules, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = work, args
        if key not in rules.cache:
            rules.cache[key] = work(rules, *args, **kwargs)
        result: T = rules.cache[key]
        return result

    return cached
