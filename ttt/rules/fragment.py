"""Read the fields of one of our links, allowing for the damage that chat apps and people do."""

from ttt.sentences import say, say_count

MAX_LENGTH = 8192
_TOO_LONG = say_count(
    "It is longer than {count} character.", "It is longer than {count} characters.", MAX_LENGTH
)
_KEYS = ("rules", "moves", "opponent", "you", "puzzle")
_NAME_KEYS = ("x", "o")
_HEX = "0123456789abcdef"
# A sentence, a quotation or Markdown may leave these characters around a link.
_DEBRIS = " \t\r\n\u00a0\u200b.,;:!/*_~`'\"()[]{}>…”’»。"


def read_fields(fragment: str) -> dict[str, str]:
    """Return the keys and values of `fragment`, or an empty dict if it is not one of our links.

    All but the players' names are put in lower case. Raises ValueError if the link is longer than
    MAX_LENGTH or was cut short.
    """
    if len(fragment) - fragment.startswith("#") > MAX_LENGTH:
        raise ValueError(_TOO_LONG)
    # A link that passed through two apps may have been encoded, or escaped, by both.
    text = unescaped(unescaped(fragment, "%"), "%").replace("+", " ")
    fields: dict[str, str] = {}
    is_marked = False
    for pair in text.replace("?", "&").replace("#", "&").split("&"):
        name, equals, value = pair.partition("=")
        if equals:
            # Text before a semicolon is the rest of an HTML entity, such as "&amp;".
            name, value = _trimmed(_trimmed(name).rpartition(";")[2]).lower(), _trimmed(value)
            is_marked = is_marked or (not fields and name == "v" and value in ("", "2"))
            fields.setdefault(name, value if name in _NAME_KEYS else value.lower())
    if is_marked and not fields.get("end", "").startswith("1"):
        raise ValueError(say("It was cut short. Ask for it again, or copy all of it."))
    if not is_marked:  # A link without `v=2` is in the first format, which has fewer keys.
        known = _KEYS + (("game",) if fields.get("opponent") == "link" else ())
        fields = {key: fields[key] for key in known if key in fields}
    return fields if any(key in fields for key in _KEYS) else {}


def is_link(fragment: str) -> bool:
    """Say whether `fragment` is one of our links, even a broken one."""
    try:
        return bool(read_fields(fragment))
    except ValueError:
        return True


def _trimmed(text: str) -> str:
    """Strip `_DEBRIS` from both ends. MicroPython's `strip` would cut characters in half."""
    chars = list(text)
    kept = [index for index, char in enumerate(chars) if char not in _DEBRIS]
    return "".join(chars[kept[0] : kept[-1] + 1]) if kept else ""


def unescaped(text: str, sign: str) -> str:
    """Decode each `sign` and two hex digits as a byte. Keep `text` if the result is not UTF-8."""
    pieces = text.split(sign)
    try:
        data = [pieces[0].encode()]
        for piece in pieces[1:]:
            if len(piece) >= 2 and not piece[:2].lower().strip(_HEX):
                data.append(bytes([int(piece[:2], 16)]) + piece[2:].encode())
            else:
                data.append((sign + piece).encode())
        return b"".join(data).decode()
    except UnicodeError:
        return text
