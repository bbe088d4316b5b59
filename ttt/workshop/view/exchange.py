"""Read the user's files, copy links to the clipboard, and report how that went."""

from pathlib import PurePath

from pyscript import window

from ttt.classroom.files import StudentFile, read_file
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import plain_name
from ttt.web.view.dom import Element, by_id

UNSAVED = "This browser is not saving your work: its storage is full or off. Use Download."


async def read_chosen(chosen: Element) -> StudentFile:
    """Read a JavaScript `File`. If that fails, the result has a `problem`."""
    name = plain_name(PurePath(chosen.name).stem)
    try:
        data = await chosen.slice(0, FILE_BYTES + 1).arrayBuffer()
    except Exception:
        return StudentFile(name, "", "It cannot be read: it has been moved, or is locked.")
    return read_file(name, data.to_bytes())


def is_assignment(chosen: Element) -> bool:
    """Say whether a file's name is that of an assignment. Notepad may have added .txt to it."""
    return str(chosen.name).lower().endswith((".toml", ".toml.txt"))


def page_address() -> str:
    return str(window.location.href).partition("#")[0]


async def copy_link(box_id: str) -> str:
    """Copy the link in an input, and return a sentence that says how that went."""
    box = by_id(box_id)
    if not box.value:
        return "There is no link to copy."
    box.select()
    try:
        await window.navigator.clipboard.writeText(box.value)
    except Exception:
        return "The link is selected: copy it with Ctrl+C."
    return "Link copied. It carries the text as it is now."


def tell(place: str, news: str, is_problem: bool = False) -> None:
    """Show a message in the element whose id is `place`."""
    element = by_id(place)
    if element.textContent != news:
        element.textContent = news
    element.className = "alarm" if is_problem else "news"
