"""This package holds the terminal game's styles. `STYLES` has them by their `--style` names."""

from ttt.terminal.styles.classroom import CompactStyle, DashesStyle, GridStyle
from ttt.terminal.styles.friendly import FriendlyStyle
from ttt.terminal.styles.style import Style

STYLES: dict[str, type[Style]] = {
    "default": FriendlyStyle,
    "grid": GridStyle,
    "compact": CompactStyle,
    "dashes": DashesStyle,
}
