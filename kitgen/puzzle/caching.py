"""Remember what is worked out from a game, for as long as that game is in use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar


class HasCache(Protocol):
    @property
    def cache(self) -> dict[object, Any]: ...


Owner = TypeVar("Owner", bound=HasCache)
P = ParamSpec("P")
T = TypeVar("T")
_MISSING: Any = object()


def cached_on_owner(work: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Keep results in the first argument, where a global cache would keep every game alive.

    Players' sheets can reach the Rules, so what holds a key belongs to an Activity or an Outcome.
    """

    @wraps(work)
    def cached(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        result: T = owner.cache.get((work, args), _MISSING)
        if result is _MISSING:
            result = owner.cache[work, args] = work(owner, *args, **kwargs)
        return result

    return cached
