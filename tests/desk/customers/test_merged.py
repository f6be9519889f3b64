"""After a merge, the duplicate's name, reading and number find the person who remains."""

import pytest

from books import refused
from mjcalc.desk.core.who import Who
from mjcalc.phones.floor import people
from mjcalc.refusal import Unconfirmed
from support import act, run, start, stored


@pytest.fixture
def merged(desk):
    for name, reading, number in (("青木", "あおき", "0101"), ("江口", "えぐち", "0202")):
        act(desk, "save-person", details={"name": name, "reading": reading, "number": number})
    act(desk, "merge", person="青木", duplicate="江口")
    return desk


def names(persons):
    return [person.name for person in persons]


def listed(desk):
    return [(person.name, person.number, person.note) for person in desk.customers.everyone()]


def bring(desk, rows):
    (path := desk.path.with_name("list.csv")).write_text(f"名前,会員番号,メモ\n{rows}", "utf-8")
    return run("import-customers", path, "--db", desk.path)


@pytest.mark.parametrize("typed", ["江口", "エグチ", "0202", "２０２"])
def test_fields_and_searches_find_who_remains(merged, typed):
    assert names(merged.customers.meant_by(typed)) == ["青木"]
    assert names(merged.customers.search(typed[:-1], 5)) == ["青木"]
    assert [each["name"] for each in people(merged, typed)["people"]] == ["青木"]


def test_the_card_works_after_a_second_merge_and_is_listed_once(merged):
    act(merged, "save-person", details={"name": "青田"})
    act(merged, "merge", person="青田", duplicate="青木")
    assert names(merged.customers.search("青", 5)) == ["青田"]
    assert merged.games.names(stored(merged, start(merged, ["0202", "B", "C"])))[0] == "青田"


def test_the_number_passes_to_another_only_once_confirmed(merged):
    details = {"name": "上野", "number": "202"}
    with pytest.raises(Unconfirmed, match="finds 青木"):
        act(merged, "save-person", details=details)
    assert merged.customers.find(Who(name="0202")).name == "青木"
    act(merged, "save-person", details=details, confirmed=True)
    assert merged.customers.find(Who(name="0202")).name == "上野"
    with refused(merged, "上野 already has"):
        act(merged, "save-person", person="青木", details={"number": "0202"})


def test_who_remains_may_take_the_duplicates_number(merged):
    act(merged, "save-person", person="青木", details={"number": "0202"})
    assert listed(merged) == [("青木", "0202", "")]


@pytest.mark.parametrize("row", ["江口,0202", "青木,0202", "江口,0101", "江口,"])
def test_a_list_completes_who_remains(merged, row):
    assert bring(merged, f"{row},常連\n").exit_code == 0
    assert listed(merged) == [("青木", "0101", "常連")]


@pytest.mark.parametrize("number", ["0202", "202"])
def test_a_list_cannot_give_the_number_away(merged, number):
    assert "青木 already has the number" in bring(merged, f"上野,{number},\n").stderr


def test_imported_games_cannot_give_the_number_away(merged):
    persons = [{"id": name, "name": name, "number": "0202" * (name == "A")} for name in "ABC"]
    record = {
        "profile": "sanma-flat30",
        "seats": [{"person": person, "fee": 0, "top_fee": 0} for person in persons],
        "events": [{"type": "final", "order": [0, 1, 2]}],
    }
    assert run("import", "-", "--db", merged.path, stdin=[record]).exit_code == 0
    assert names(merged.customers.meant_by("0202")) == ["青木"]


def test_anonymising_erases_the_duplicate_too(merged):
    act(merged, "anonymise", person="0202")
    for typed in ("江口", "えぐち", "0202", "青木", "0101"):
        assert merged.customers.meant_by(typed) == merged.customers.search(typed, 5) == []
    act(merged, "save-person", details={"name": "上野", "number": "0202"})
