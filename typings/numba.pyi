from collections.abc import Callable
from typing import TypeVar

_Function = TypeVar("_Function")

def njit(signature: str = ..., /, **options: bool) -> Callable[[_Function], _Function]: ...
