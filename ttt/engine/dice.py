"""Make seeded random numbers that are the same on every interpreter."""

_WORD = (1 << 64) - 1
_STRIDE = 0x9E3779B97F4A7C15


class Dice:
    """Dice are a SplitMix64 random number generator.

    The output is a hash of a counter, so neighbouring seeds are unrelated. Each `stream` of one
    seed is a separate sequence.
    """

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._state = _scramble(seed % (_WORD + 1)) ^ stream

    def below(self, limit: int) -> int:
        """Return a whole number from 0 up to, but not including, `limit`."""
        self._state = (self._state + _STRIDE) & _WORD
        return _scramble(self._state) % limit

    def chance(self, percent: int) -> bool:
        """Return True `percent` times in a hundred."""
        return self.below(100) < percent

    def pick(self, options: list[int]) -> int:
        """Return one of `options`, each with the same probability."""
        return options[self.below(len(options))]

    def weighted(self, options: list[tuple[int, int]]) -> int:
        """Pick an option from (option, weight) pairs, in proportion to the weights."""
        ticket = self.below(sum([weight for _, weight in options]))
        for option, weight in options[:-1]:
            ticket -= weight
            if ticket < 0:
                return option
        return options[-1][0]


def _scramble(word: int) -> int:
    word = ((word ^ (word >> 30)) * 0xBF58476D1CE4E5B9) & _WORD
    word = ((word ^ (word >> 27)) * 0x94D049BB133111EB) & _WORD
    return word ^ (word >> 31)
