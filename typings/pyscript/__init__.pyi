# For mypy: PyScript has no types of its own. Only `when` needs one, to keep its handlers typed.
from collections.abc import Callable
from typing import Any, TypeVar

_Handler = TypeVar("_Handler", bound=Callable[..., object])

def when(
    event_type: Any, selector: Any = None, **options: Any
) -> Callable[[_Handler], _Handler]: ...
def __getattr__(name: str) -> Any: ...
