"""The Python in a Jupyter or Colab notebook."""

import json
import re

# After these, the rest of a cell is still Python. After `%%bash` or `%%html` it is not.
_OTHER_LANGUAGE = re.compile(r"\s*%%(?!time|capture|writefile|file|python|prun)")
_WRITTEN_FILE = re.compile(r"\s*%%(?:write)?file +(?:\S*/)?(\w+)\.py\s")
# A long string is matched first, so that a line in it which starts with ! or % is left alone.
_COMMAND = re.compile(
    r"""('''.*?'''|\"\"\".*?\"\"\"|#[^\n]*)"""
    r"|^([ \t]*)((?:(?:\w+ *= *)?(?:!(?!=)|%%?[a-z])|pip3? install |\?\w|[\w.]+\?+$)[^\n]*)",
    re.MULTILINE | re.DOTALL,
)


def read_notebook(data: bytes) -> tuple[str, dict[str, str]]:
    """Its cells of code as one program, and the modules that it writes with `%%writefile`.

    Raises ValueError if it is no notebook.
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
    return "\n".join(f"# Cell {number}\n{code}\n" for number, code in codes.items()), modules


def _python_in(cell: str) -> str:
    """Commands for the notebook itself become comments.

    >>> _python_in("%matplotlib inline\\nif True:\\n    !clear")
    '# %matplotlib inline\\nif True:\\n    pass  # !clear'
    """

    def comment(found: re.Match[str]) -> str:
        return found[1] or f"{found[2]}{'pass  ' * bool(found[2])}# {found[3]}"

    return _COMMAND.sub(comment, cell.replace("\r\n", "\n").rstrip())
