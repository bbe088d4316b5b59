"""Draw the pictures of the workshop. Each `draw_` function returns a PNG."""

import io
import zipfile

from playwright.sync_api import FilePayload

from scripts.pictures.camera import LAPTOP, Camera
from ttt.classroom.assignments import built_in
from ttt.site.checkout import ROOT

_ASSIGNMENT = "workshop/#assignment=squares"
_NO_NINTH_MOVE = 'if set(board.values()) != {"X", "O"} and has_won('


def draw_workshop(camera: Camera) -> bytes:
    """Show the test of a console game that mistakes a win on the ninth move for a draw."""
    page = camera.open(_ASSIGNMENT, LAPTOP)
    page.locator(".cm-content").fill(_solution().replace("if has_won(", _NO_NINTH_MOVE))
    page.reload()  # A reload takes away the advice about storage.
    page.click('[data-do="test"]')
    page.wait_for_selector('#output[data-run="done"]')
    return page.screenshot()


def draw_class(camera: Camera) -> bytes:
    """Show the grades of a made-up class."""
    page = camera.open(_ASSIGNMENT, LAPTOP)
    page.click('[data-do="view class"]')
    file = FilePayload(name="class.zip", mimeType="application/zip", buffer=_sample_class())
    page.set_input_files("#class-picker", file)
    page.wait_for_selector("#grades-rows tr")
    page.press('[data-do="grade"]', "Enter")
    page.wait_for_selector('#output[data-run="done"]', timeout=180_000)
    return page.screenshot(full_page=True)


def _solution() -> str:
    """Return the model solution without its first two lines, which say that it is one."""
    return (ROOT / "examples/solutions/squares.py").read_text("utf-8").split("\n", 2)[2]


def _sample_class() -> bytes:
    """Return a zip as Moodle makes it. Most programs are the model solution with one mistake."""
    code = _solution()
    no_columns = code.replace('"147", "258", "369", ', "")
    files = {
        "Ada/game.py": code,
        "Bo/main.py": no_columns,
        "Cy/first.py": code.replace("357", "157"),
        "Cy/second.py": code.replace("if has_won(", _NO_NINTH_MOVE),
        "Dev/tictactoe.py": no_columns + "# Done.\n",
        "Eli/squares.py": built_in("squares").starter,
        "Zoë/homework.docx": "",
    }
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, text in files.items():
            student, name = path.split("/")
            number = 4700 + ord(student[0])
            archive.writestr(f"{student}_{number}_assignsubmission_file/{name}", text)
    return data.getvalue()
