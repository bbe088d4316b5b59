"""Track whether the friend is looking at the game, as far as their latest message shows."""

from ttt.remote.messages import Message

# A page that crashes or loses its network cannot say that it has gone.
HERE_SECONDS = 180


class Presence:
    def __init__(self) -> None:
        self.seen = 0  # Their page was last shown then, in seconds since 1970. 0 means unknown.
        self._is_shown, self._signed = False, 0

    def note(self, message: Message, signed: int, now: int) -> None:
        """Apply a message that was signed at the time `signed`, unless a later one has come."""
        if message.seen and signed > self._signed:
            self.seen, self._is_shown = min(message.seen, now), message.is_here
            self._signed = signed

    def seconds_left(self, now: int) -> int:
        """Return how many more seconds the friend counts as present, or 0 if they are away."""
        return max(0, self.seen + HERE_SECONDS - now) if self._is_shown else 0
