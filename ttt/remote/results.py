"""Write the score between two friends in a form short enough for a link, and read it back.

Each result keeps its game's id, so it cannot count twice when a file of games brings it again.
"""

from ttt.match.fields import derived_key, plain_key
from ttt.match.library import Library
from ttt.match.record import Record, key_of

_MAX_LENGTH = 600
_OUTCOMES = {"w": "won", "l": "lost", "d": "drawn"}


def write_results(library: Library, record: Record, is_for_friend: bool) -> str:
    """Write each series of rematches as its first key and a letter for each game: `k3x9-wwl`."""
    letters, outcomes = "lwd" if is_for_friend else "wld", {}
    for game_id in library.store.names("point:", where={"score": record.score_name}):
        point = library.scores.point(game_id)
        for letter, outcome in zip(letters, ("won", "lost", "drawn")):
            if point.get(outcome):
                outcomes[key_of(game_id)] = letter
    following = {key: derived_key(key, "live") for key in outcomes}
    series = []
    for first in sorted(set(outcomes) - set(following.values())):
        text, key = first + "-", first
        while key in outcomes:
            text, key = text + outcomes[key], following[key]
        series.append(text)
    # The longest series come first, so that a cut loses the fewest results.
    return "-".join(sorted(series, key=lambda text: (-len(text), text)))[:_MAX_LENGTH]


def add_results(library: Library, record: Record, text: str) -> None:
    """Add the results in `text` that this browser lacks to the score of `record`'s players."""
    parts = text[:_MAX_LENGTH].split("-")
    for at in range(1, len(parts), 2):
        key = plain_key(parts[at - 1])
        for letter in parts[at]:
            # The present game's result is saved with the game.
            is_new = key not in ("", record.key) and not len(library.store.names("point:", key=key))
            if is_new and letter in _OUTCOMES:
                library.scores.put(key, {"score": record.score_name, _OUTCOMES[letter]: 1})
            key = derived_key(key, "live")
