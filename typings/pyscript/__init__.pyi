# PyScript has no types for mypy. Only `when` needs a type, so that its handlers stay typed.
from collections.abc import Callable
from typing import Any, TypeVar

_Handler = TypeVar("_Handler", bound=Callable[..., object])

def when(
    event_type: Any, selector: Any = None, **options: Any
) -> Callable[[_Handler], _Handler]: ...
def __getattr__(name: str) -> Any: ...
