import pytest

from mjcalc.game import settlement
from mjcalc.ledger.file import schema, verify
from support import faults, run, settled


def tamper(desk, statement):
    for table in schema.BOOKS:
        for change in ("update", "delete"):
            desk.ledger.write(f"DROP TRIGGER {table}_no_{change}")
    desk.ledger.write("PRAGMA foreign_keys = OFF")
    with desk.ledger.db.atomic():
        desk.ledger.write(statement)


@pytest.mark.parametrize(
    ("statement", "found"),
    [
        ("UPDATE journal SET yen = 1 WHERE kind = 'fee'", "altered outside"),
        ("UPDATE journal SET yen = 1 WHERE kind = 'fee'", "fees do not match"),
        ("UPDATE standing SET uma = uma + 10 WHERE top", "do not sum to 0"),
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
    ],
)
def test_a_change_outside_the_app_is_named(desk, statement, found):
    settled(desk)
    assert run("verify", "--db", desk.ledger.path).exit_code == 0
    tamper(desk, statement)
    result = run("verify", "--db", desk.ledger.path)
    assert (result.exit_code, found in result.output) == (1, True), result.output


def test_a_difference_from_an_older_scoring_version_is_a_notice(desk, monkeypatch):
    settled(desk)
    monkeypatch.setattr(settlement, "_from_return", lambda score, profile: 0)
    assert len(faults(desk)) == 1
    monkeypatch.setattr(verify, "SCORING_VERSION", verify.SCORING_VERSION + 1)
    result = run("verify", "--db", desk.ledger.path)
    assert (result.exit_code, "Notice" in result.output) == (0, True)
