from collections.abc import Callable

translate: Callable[[str, str], str] | None
