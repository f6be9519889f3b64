"""Names on the wall, in backups, and in the owner's copy of the day report."""

import shutil
from pathlib import Path

import pytest

from books import buy, sell, stock, words
from mjcalc.desk.reports.books.ranking import Ranking
from mjcalc.ledger.file.copies import writing_copies
from mjcalc.refusal import Refusal
from mjcalc.rules.files import shipped
from mjcalc.shop.calendar import Period
from support import DAY, act, pdf_text, run, set_shop, settled, stored, visit_of

NAME = "消江 一郎"


def holding(folder, text):
    return [p.name for p in folder.rglob("*") if p.is_file() and text.encode() in p.read_bytes()]


def test_anonymising_reaches_every_copy_and_the_stick_when_it_is_back(desk, tmp_path_factory):
    here, usb = desk.path.parent, tmp_path_factory.mktemp("usb")
    (stick := usb / "stick").mkdir()
    set_shop(desk, second_backup_folder=str(stick))
    act(desk, "save-person", details={"name": NAME, "nickname": "消えの龍", "note": "消すメモ"})
    backup = desk.upkeep.back_up()
    copy = desk.upkeep.copy_elsewhere(backup)
    for left in (f"{backup}.partial", f"{desk.path}.restored.partial", f"{copy}.partial"):
        Path(left).write_bytes(backup.read_bytes())
    stick.rename(usb / "away")

    (notice,) = act(desk, "anonymise", person=NAME)["notices"]
    assert "next there" in notice and holding(here, NAME) == [] and len(holding(usb, NAME)) == 2
    (usb / "away").rename(stick)
    desk.upkeep.catch_up_second_folder()
    assert holding(usb, NAME) == holding(usb, "消えの龍") == holding(usb, "消すメモ") == []
    assert run("verify", "--db", copy).exit_code == run("verify", "--db", backup).exit_code == 0


def test_anonymising_reaches_a_former_second_folder_and_spares_a_copy_being_made(desk, tmp_path):
    (former := tmp_path / "former").mkdir()
    set_shop(desk, second_backup_folder=str(former))
    act(desk, "save-person", details={"name": NAME})
    desk.upkeep.copy_elsewhere(backup := desk.upkeep.back_up())
    shutil.copytree(backup.parent, former / "mjcalc-shop-backups")  # as format 1 named it
    set_shop(desk, second_backup_folder="", name="改名")
    (unfinished := Path(f"{backup}.partial")).touch()
    with writing_copies(desk.path):
        assert "notices" not in act(desk, "anonymise", person=NAME)
    assert holding(tmp_path, NAME) == [] and unfinished.exists()


def test_the_wall_has_nicknames_agreed_names_and_no_chips(desk, tmp_path):
    settled(desk, ["Nicked", "Proud", "Shy"])
    act(desk, "save-person", person="Nicked", details={"nickname": "Dragon"})
    act(desk, "person", name="Proud", on_board=True)
    day = Period(DAY, DAY)
    wall = Ranking(desk.state, day, 1, top=3).document().grids[1]
    assert [row[1] for row in wall.rows] == ["Dragon", "Proud", "Anonymous"]
    assert "Chips" not in wall.heads and "Shy" in words(Ranking(desk.state, day, 1).document())
    with pytest.raises(Refusal, match="no chips"):
        Ranking(desk.state, day, 1, "chips", top=3).document()
    run("ranking", "--month", "2026-12", "--top", 1, "--pdf", tmp_path / "w.pdf", "--db", desk.path)
    printed = pdf_text(tmp_path / "w.pdf")
    assert "Dragon" in printed and not any(name in printed for name in ("Nicked", "Proud", "Shy"))


def test_no_paper_gives_a_chips_face_value(desk):
    rules = shipped("sanma-flat30").with_values({"chips.face_value": 777})
    act(desk, "setup", rule_sets=[{"rules": rules.as_json()}])
    game = stored(desk, settled(desk))
    papers = (
        desk.papers.slip(game.id),
        desk.papers.visit_sheet(visit_of(desk, "A")),
        desk.papers.table_sheet(game.table, game.session),
    )
    assert game.profile.chips.face_value == 777 and not any("777" in words(each) for each in papers)


def test_each_close_sends_a_report_without_names_and_a_failure_is_tried_again(desk, tmp_path):
    home = tmp_path / "home"
    act(stock(desk), "setup", shop={"report_folder": str(home)}, staff=["Clerk1"])
    act(desk, "on-duty", person="Clerk1")
    buy(desk, "Noodles", name="Secret1")
    act(desk, "take-back", person="Secret1", item="Noodles", reason="Secret1 disliked it")
    act(desk, "refund", person="Secret1")
    sell(desk, "Cola", "Secret2")
    act(desk, "save-person", person="Secret2", details={"name": "Secret3"})
    act(desk, "discount", person="Secret3", yen=50, reason="Courtesy")
    act(desk, "leave", person="Secret3", unpaid=True)
    act(desk, "cash", yen=500, reason="found by Secret3")

    def send(**action):
        return run("act", "-", "--db", desk.path, stdin=[{"at": "2026-12-24T23:00", **action}])

    assert "cannot be saved" in send(do="close", counted=400).stderr
    home.mkdir()
    send(do="look")
    (report,) = home.iterdir()
    text = pdf_text(report)
    assert report.name == "試験雀荘-close-2026-12-24.pdf" and "Secret" not in text
    assert all(each in text for each in ("Clerk1", "Courtesy", "Leftwithoutpaying", "Cashshort"))
    assert desk.papers.owners_copies() == {}
    act(desk, "leave", person="Secret1")
    act(desk, "anonymise", person="Secret1")
    send(do="correct-count", day="2026-12-24", counted=500, reason="Secret1 found a coin")
    assert "Countcorrected" in pdf_text(report) and "Secret" not in pdf_text(report)
