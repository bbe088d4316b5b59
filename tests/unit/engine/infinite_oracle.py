"""Solve infinite by plain minimax, one ply deeper at a time. This shares no code with `ttt`.

A state has the mover's cells and the other side's, each oldest first. No symmetry is used.
"""

from functools import cache

ROWS = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}]
LINES = ROWS + [{0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
START = ((), ())


def play(state, cell):
    mover, waiter = state
    return waiter, (*mover, cell)[-3:]


def is_lost(state):
    return set(state[1]) in LINES


def free(state):
    return [cell for cell in range(9) if cell not in state[0] + state[1]]


@cache
def reachable():
    """Map every state to a shortest list of cells that leads to it."""
    paths, queue = {START: ()}, [START]
    for state in queue:
        for cell in [] if is_lost(state) else free(state):
            if play(state, cell) not in paths:
                paths[play(state, cell)] = (*paths[state], cell)
                queue.append(play(state, cell))
    return paths


@cache
def solution():
    """Map each decided state to 1 or -1 for the mover, and to the least depth that shows it."""
    known = {state: (-1, 0) for state in reachable() if is_lost(state)}
    undecided = {
        state: [play(state, cell) for cell in free(state)]
        for state in reachable()
        if state not in known
    }
    for horizon in range(1, 101):
        news = {}
        for state, children in undecided.items():
            value = max(-known[child][0] if child in known else 0 for child in children)
            if value:
                news[state] = (value, horizon)
        if not news:
            return known
        known |= news
        undecided = {state: undecided[state] for state in undecided if state not in news}
    raise AssertionError("the horizon was too short")


def result_of(state, cell, moves_left=100):
    """Return 1, 0 or -1 for the mover who plays `cell`, and how many moves the game then lasts."""
    value, length = solution().get(play(state, cell), (0, moves_left))
    return (-value, length + 1) if length < moves_left else (0, moves_left)
