"""This file solves the assignment `gamestate`."""


def gamestate(board: list[str]) -> str:
    cells = "".join(board)
    lines = [*board, cells[0::3], cells[1::3], cells[2::3], cells[0::4], cells[2:7:2]]
    lead = cells.count("X") - cells.count("O")
    if lead not in (0, 1):
        raise ValueError("The players have not taken turns.")
    last, other = ("XXX", "OOO") if lead == 1 else ("OOO", "XXX")
    if other in lines:
        raise ValueError("Somebody moved after the game was won.")
    if last in lines:
        return "win"
    return "ongoing" if " " in cells else "draw"
