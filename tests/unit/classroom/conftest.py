"""Provide the fixture that runs a teacher's commands in a temporary folder."""

import pytest

from tests.unit.classroom.commands import Teacher


@pytest.fixture
def teacher(tmp_path, capsys):
    return Teacher(tmp_path, capsys)
