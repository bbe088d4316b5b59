"""Find an order of turns that stacks the columns of four in a row as a board shows them.

A state is the height of each column. A full board has 823,543 states, and a search that visits
them one by one takes seconds on MicroPython. So a set of states is one long integer, with a bit
for each, and a turn moves them all at once. The last column needs no place in a state's number,
since its height follows from the number of turns.
"""

from ttt.rules.marks import O, X, player_of


def drop_order(columns: list[str], may_end: list[int]) -> list[int] | None:
    """Return the column of each move, or None if no order of turns gives these columns.

    Each of `columns` has its marks from the bottom up. The last move is in one of `may_end`.

    >>> drop_order(["OX", "X"], [0, 1])
    [1, 0, 0]
    """
    strides = [1]
    for marks in columns[:-1]:
        strides.append(strides[-1] * (len(marks) + 1))
    state, strides[-1] = strides[-1] - 1, 0
    reached = _reached_states(columns, strides)
    heights, order = [len(marks) for marks in columns], []
    for turn in range(sum(heights) - 1, -1, -1):
        for col in may_end:
            is_on_top = heights[col] and columns[col][heights[col] - 1] == player_of(turn)
            if is_on_top and reached[turn] >> (state - strides[col]) & 1:
                break
        else:
            return None
        heights[col] -= 1
        state -= strides[col]
        order.append(col)
        may_end = list(range(len(columns)))
    return order[::-1]


def _reached_states(columns: list[str], strides: list[int]) -> list[int]:
    """Return the set of states that play can reach after each number of turns."""
    # For each mark and column, this holds the states in which that mark comes next in the column.
    wants: dict[str, list[int]] = {X: [], O: []}
    by_total = {0: 1}  # This groups the states by their number of marks outside the last column.
    for marks, stride in zip(columns[:-1], strides):
        heights = list(range(len(marks) + 1))
        for mark in wants:
            wants[mark] = [_stacked(states, stride, heights) for states in wants[mark]]
            wants[mark].append(_stacked((1 << stride) - 1, stride, _heights_of(mark, marks)))
        before, by_total = by_total, {}
        for total, states in before.items():
            for height in heights:
                added = states << height * stride
                by_total[total + height] = by_total.get(total + height, 0) | added
    reached = [1]
    for turn in range(sum(map(len, columns)) - 1):
        mark, following = player_of(turn), 0
        for height in _heights_of(mark, columns[-1]):
            following |= reached[-1] & by_total.get(turn - height, 0)
        for states, stride in zip(wants[mark], strides):
            following |= (reached[-1] & states) << stride
        reached.append(following)
    return reached


def _heights_of(mark: str, marks: str) -> list[int]:
    return [height for height, one in enumerate(marks) if one == mark]


def _stacked(states: int, stride: int, heights: list[int]) -> int:
    """Extend each of `states` by one more column, at each of `heights`."""
    return sum([states << height * stride for height in heights])
