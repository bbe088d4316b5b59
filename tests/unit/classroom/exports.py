"""Make files as school systems export them, and read a class from them."""

import io
import json
import zipfile

from ttt.classroom.assignments import built_in
from ttt.classroom.gradebook import grade_lines
from ttt.classroom.hand_ins.folders import sort_documents
from ttt.classroom.hand_ins.responses import Responses
from ttt.classroom.hand_ins.uploads import read_upload
from ttt.classroom.link import CodeLink, write_link
from ttt.classroom.roster import Roster

ADDRESS = "https://example.org/ttt/workshop/"
WIN_CHECK = """def win_check(board, mark):
    lines = ["123", "456", "789", "147", "258", "369", "159", "357"]
    return any(all(board[int(at)] == mark for at in line) for line in lines)
"""
NO_COLUMNS = WIN_CHECK.replace(' "147", "258", "369",', "")


def code(number=0):
    return f"def winner(board):\n    return {number}\n"


def link(text=None, by=""):
    return ADDRESS + write_link(CodeLink(code() if text is None else text, "bot", by))


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def notebook(*cells):
    prose = {"cell_type": "markdown", "source": ["# My game\n", "It isn't done"]}
    codes = [{"cell_type": "code", "source": one.splitlines(True), "outputs": []} for one in cells]
    return json.dumps({"nbformat": 4, "metadata": {"colab": {}}, "cells": [prose, *codes]})


def upload(files, naming=None):
    """Read `files` as one upload. A path with no folder is a file that the teacher chose."""
    documents = []
    for path, content in files.items():
        data = as_bytes(content)
        documents += read_upload(path, len(data), lambda data=data: data, "/" not in path)
    return sort_documents(documents, naming)


def class_of(*uploads, assignment=None):
    """Return the roster after some uploads, each of which is a dict of files or a pasted text."""
    roster = Roster()
    if assignment:
        roster.set_assignment(built_in(assignment))
    for one in uploads:
        roster.add(pasted(one) if isinstance(one, str) else upload(one).submissions)
    return roster


def pasted(text):
    responses = Responses(text)
    assert responses.doubts == {}
    return responses.submissions(responses.reading)


def names(*uploads):
    return [line.label for line in grade_lines(class_of(*uploads))]
