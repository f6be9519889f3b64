"""A results file's stated places are heeded, and seats by any name are no players."""

from datetime import date

import pytest

from support import run


@pytest.fixture
def imported(desk, tmp_path):
    def import_(*lines):
        (path := tmp_path / "results.csv").write_text("\n".join(lines), "utf-8")
        return run("import-results", path, "--profile", "sanma-flat30", "--db", desk.path)

    return import_


@pytest.mark.parametrize("heads", ["上家,対面,下家", "親,子1,子2", "自分,下家,上家"])
def test_relative_seats_are_no_players(imported, heads):
    assert "names seats" in imported(f"日付,{heads}", "2026/11/01,58000,31000,16000").stderr


def test_the_stated_place_breaks_a_tie(imported, desk):
    rows = ("青木,40000,2", "井上,40000,1位", "上田,25000,3")
    assert imported("日付,名前,点数,順位", *(f"2026/11/01,{row}" for row in rows)).exit_code == 0
    assert desk.papers.day(date(2026, 11, 1)).games[0].players == ("井上", "青木", "上田")


def test_places_that_the_scores_contradict_are_refused(imported):
    heads = "日付,1位,1位点数,2位,2位点数,3位,3位点数"
    said = imported(heads, "2026/11/01,青木,31000,井上,58000,上田,16000").stderr
    assert "line 2: 青木 is placed above 井上" in said
