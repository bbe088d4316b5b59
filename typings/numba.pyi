# This stub gives mypy the type of `njit`, so that the functions it compiles stay typed.
from collections.abc import Callable
from typing import TypeVar

_Function = TypeVar("_Function")

def njit(signature: str = ..., /, **options: bool) -> Callable[[_Function], _Function]: ...
