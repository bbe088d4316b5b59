"""Check that very long links and saves are refused, with memory in proportion to their length."""

import gc

from ttt.match.fields import parse
from ttt.match.link import link_from
from ttt.match.record import read_record
from ttt.rules.fragment import read_fields

BYTES_A_CHARACTER = 250


def open_link(fragment):
    link_from(read_fields(fragment))


def check(read, text):
    before = gc.mem_alloc()
    try:
        read(text)
    except ValueError as error:
        print(type(error).__name__)
    used = gc.mem_alloc() - before
    assert used < BYTES_A_CHARACTER * len(text), (text[:20], used)


for filler in "a1%é":
    check(open_link, "#moves=" + filler * 8000)
check(open_link, "#" * 40_000 + "moves=b2")
check(lambda text: read_record(parse(text)), '{"moves": "' + "a" * 400_000 + '"}')
