import pytest

from mjcalc.game import settlement
from mjcalc.ledger.file import schema
from support import faults, run, settled


def tamper(desk, statement):
    """Leaves the schema as it was, so that only the rows can give it away."""
    ledger = desk.ledger
    guards = [
        f"{table}_no_{change}" for table in schema.SEALED_TABLES for change in ("update", "delete")
    ]
    triggers = [ledger.value("SELECT sql FROM sqlite_schema WHERE name = ?", n) for n in guards]
    ledger.write("PRAGMA foreign_keys = OFF")
    with ledger.db.atomic():
        for step in (*(f"DROP TRIGGER {name}" for name in guards), statement, *triggers):
            ledger.write(step)


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("UPDATE journal SET yen = 1 WHERE kind = 'fee'", "altered outside"),
        ("UPDATE journal SET yen = 1 WHERE kind = 'fee'", "fees do not match"),
        ("UPDATE standing SET uma = uma + 10 WHERE top", "differs from its hands"),
        ("UPDATE standing SET points = points + 10 WHERE top", "differs from its hands"),
        ("UPDATE standing SET chips = 1 WHERE top", "do not sum to 0"),
        (
            "UPDATE outcome SET events = replace(events, '45000,35000', '35000,45000')",
            "differs from its hands",
        ),
        ("UPDATE visit SET day = '2026-01-01'", "altered outside"),
        ("DELETE FROM journal WHERE kind = 'top_fee'", "removed outside"),
        ("DELETE FROM journal WHERE id = (SELECT max(id) FROM journal)", "removed outside"),
        ("DELETE FROM game", "not there"),
        ("UPDATE step SET detail = '{'", "cannot be read back"),
        ("INSERT INTO open_account VALUES (1, 500)", "open_account"),
        ("DELETE FROM open_visit", "open_visit"),
        ("INSERT INTO open_game SELECT id FROM game", "open_game"),
        ("UPDATE result SET day = '2026-01-01'", "list result"),
        ("UPDATE result SET outcome = NULL", "list result"),
        ("DELETE FROM attendance", "attendance"),
        ("UPDATE action SET approved = 1", "altered outside"),
        ("UPDATE chain SET head = x'00'", "last entries were altered"),
        ("UPDATE standing SET top = 0", "Game No. 1"),
        ("DROP INDEX journal_game", "journal_game is missing"),
        ("DROP TRIGGER result_changes", "result_changes is missing"),
        ("ALTER TABLE journal ADD COLUMN note TEXT", "journal is missing from the schema, or"),
        ("CREATE TRIGGER own AFTER INSERT ON journal BEGIN SELECT 1; END", "own was added"),
    ],
)
def test_a_change_outside_the_app_is_named(desk, statement, found):
    settled(desk)
    assert run("verify", "--db", desk.ledger.path).exit_code == 0
    tamper(desk, statement)
    result = run("verify", "--db", desk.ledger.path)
    assert (result.exit_code, found in result.output) == (1, True), result.output


def test_a_table_that_a_tool_rebuilt_has_lost_its_guards(desk):
    settled(desk)
    desk.ledger.db["step"].transform(column_order=["id", "kind"])
    assert "step_no_update is missing from the schema, or altered." in faults(desk)


def test_an_owners_own_index_is_only_a_notice(desk):
    desk.ledger.write("CREATE INDEX own ON journal (label)")
    result = run("verify", "--db", desk.path)
    assert (result.exit_code, "Notice: own was added" in result.output) == (0, True)


def test_a_damaged_page_is_named(desk):
    settled(desk)
    page = desk.ledger.value("SELECT rootpage FROM sqlite_schema WHERE name = 'seat_game'")
    desk.ledger.close()
    with desk.path.open("r+b") as file:
        file.seek(4096 * (page - 1) + 3)
        file.write(bytes(2))  # the count of its cells
    result = run("verify", "--db", desk.path)
    assert (result.exit_code, "The file is damaged" in result.output) == (1, True)


def test_a_change_in_the_scoring_is_a_fault(desk, monkeypatch):
    settled(desk)
    monkeypatch.setattr(settlement, "_from_return", lambda score, profile: 0)
    assert len(faults(desk)) == 1
