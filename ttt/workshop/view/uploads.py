"""Files from the student's device, and news of how that went."""

from pathlib import PurePath

from ttt.classroom.files import StudentFile, read_file
from ttt.classroom.limits import FILE_BYTES
from ttt.classroom.text import plain_name
from ttt.web.view.dom import Element, by_id


async def read_chosen(chosen: Element) -> StudentFile:
    """From a JavaScript `File`."""
    name = plain_name(PurePath(chosen.name).stem)
    try:
        data = await chosen.slice(0, FILE_BYTES + 1).arrayBuffer()
    except Exception:
        return StudentFile(name, "", "It cannot be read. If it is a folder, drop the files in it.")
    return read_file(name, data.to_bytes())


def tell(place: str, news: str, is_problem: bool = False) -> None:
    element = by_id(place)
    if element.textContent != news:
        element.textContent = news
    element.className = "alarm" if is_problem else "news"
