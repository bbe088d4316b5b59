"""Extract the Python from a Jupyter or Colab notebook."""

import json
import re

from ttt.classroom.text import CELL_MARK

# After these, the rest of a cell is still Python. After `%%bash` or `%%html` it is not.
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile|file|python|prun)")
_WRITTEN_FILE = re.compile(r"\s*%%(?:write)?file +(?:\S*/)?(\w+)\.py\s")
# Strings, comments and brackets are matched too, since a ! or % inside them starts no command.
_TOKEN = re.compile(
    r"""'''.*?'''|\"\"\".*?\"\"\"|'[^'\n]*'|"[^"\n]*"|#[^\n]*|(?P<bracket>[][(){}])"""
    r"|^(?P<indent>[ \t]*)(?:%time +"
    r"|(?P<command>(?:(?:\w+ *= *)?(?:!(?!=)|%%?[a-z])|pip3? \w|\?\w|[\w.]+\?+$)(?:\\\n|[^\n])*))",
    re.MULTILINE | re.DOTALL,
)


def read_notebook(data: bytes) -> tuple[str, dict[str, str]]:
    """Return the code cells as one program, and the modules that `%%writefile` writes.

    Raise ValueError if `data` is not a notebook.
    """
    try:
        cells = [
            "".join(cell["source"])
            for cell in json.loads(data)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError("The notebook is damaged. Download it again.") from None
    codes = {
        number: _python_in(cell)
        for number, cell in enumerate(cells, 1)
        if cell.strip() and not _OTHER_LANGUAGE.match(cell)
    }
    modules = {
        found[1]: code
        for number, code in codes.items()
        if (found := _WRITTEN_FILE.match(cells[number - 1]))
    }
    return "\n".join(f"{CELL_MARK}{number}\n{code}\n" for number, code in codes.items()), modules


def _python_in(cell: str) -> str:
    """Return a cell's code, with the commands for the notebook itself turned into comments.

    >>> _python_in("%matplotlib inline\\nif True:\\n    !clear")
    '# %matplotlib inline\\nif True:\\n    pass  # !clear'
    """
    code, parts, at, depth = cell.replace("\r\n", "\n").rstrip(), list[str](), 0, 0
    while found := _TOKEN.search(code, at):
        if found["indent"] is None or depth > 0:
            end = found.end() if found["indent"] is None else found.end("indent") + 1
            parts.append(code[at:end])
            if bracket := found["bracket"]:
                depth += 1 if bracket in "([{" else -1
        else:
            end = found.end()
            parts += [code[at : found.end("indent")], _comment(found["command"], found["indent"])]
        at = end
    return "".join(parts) + code[at:]


def _comment(command: str | None, indent: str) -> str:
    """Return a command as a comment. For `%time`, `command` is None and the result is ""."""
    if not command:
        return ""
    return ("pass  # " if indent else "# ") + command.replace("\n", "\n# ")
