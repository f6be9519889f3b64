import pytest
from monkey import run
from PySide6.QtCore import QSize


@pytest.mark.parametrize(("seed", "size"), [(1, (1024, 540)), (2, (1366, 700))])
def test_a_monkey_leaves_the_window_whole_and_the_books_sound(tmp_path, census, seed, size):
    with census.paused():
        faults, booked = run(tmp_path, seed, 600, QSize(*size))
    assert faults == {}
    assert len(booked) >= 8
