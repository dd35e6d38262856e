"""Hold a call's arguments against its annotations, so a wrong one is a SopaError."""

import inspect
from collections.abc import Callable
from functools import wraps
from numbers import Integral, Real
from types import UnionType
from typing import Any, BinaryIO, ParamSpec, TypeVar, Union, get_args, get_origin

import numpy as np

from sopaletras.values import SopaError

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

# What passes for each of these types.
_LOOSELY: dict[type, Any] = {
    bool: object,
    int: Integral,
    float: Real,
    tuple: tuple | list | np.ndarray,
}


def checked(call: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """For a call whose last parameter is `**options: Unpack[...]`."""
    signature = inspect.signature(call)
    hints = dict(call.__annotations__)
    (keywords,) = get_args(hints.pop("options"))
    hints |= keywords.__annotations__

    @wraps(call)
    def checking(*args: Parameters.args, **named: Parameters.kwargs) -> Returned:
        try:
            given = signature.bind(*args, **named).arguments
        except TypeError as error:
            raise SopaError("bad_call", cause=str(error)) from None
        options = given.pop("options", {})
        for name, value in (given | options).items():
            if name not in hints:
                cause = f"got an unexpected keyword argument {name!r}"
                raise SopaError("bad_call", cause=cause)
            if not _fits(value, hints[name]):
                raise wrong_type(name, value)
        return call(*args, **named)

    return checking


def wrong_type(name: str, value: object) -> SopaError:
    return SopaError("bad_argument", name=name, value=type(value).__name__)


def _fits(value: object, hint: Any) -> bool:
    kind = get_origin(hint) or hint
    if kind in (Union, UnionType):
        return any(_fits(value, own) for own in get_args(hint))
    if kind is BinaryIO:
        return hasattr(value, "write")
    return isinstance(value, _LOOSELY.get(kind, kind))
