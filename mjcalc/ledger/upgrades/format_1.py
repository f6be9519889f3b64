"""Ledger format 1. It is released, so nothing here may change."""

from sqlite_utils import Database

from mjcalc.ledger.file.schema import APPLICATION_ID
from mjcalc.ledger.upgrades.sealed_tables import STAMP, create_sealed

_FIRST_BOOKS = {
    "visit": f"person INTEGER NOT NULL REFERENCES person, {STAMP}",
    "departure": f"visit INTEGER NOT NULL UNIQUE REFERENCES visit, {STAMP}",
    "rulebook": "body TEXT NOT NULL UNIQUE",
    "game": f"""
        uid TEXT NOT NULL UNIQUE, number INTEGER NOT NULL UNIQUE, table_name TEXT NOT NULL,
        session TEXT NOT NULL, rulebook INTEGER NOT NULL REFERENCES rulebook,
        tax_rate INTEGER NOT NULL, source TEXT, previous_top INTEGER, {STAMP}""",
    "seat": f"""
        game INTEGER NOT NULL REFERENCES game, seat INTEGER NOT NULL, chair INTEGER NOT NULL,
        visit INTEGER NOT NULL REFERENCES visit, payer INTEGER NOT NULL REFERENCES visit,
        by_staff INTEGER NOT NULL, fee INTEGER NOT NULL, top_fee INTEGER NOT NULL,
        price_class TEXT NOT NULL, {STAMP}""",
    "step": f"""
        game INTEGER NOT NULL REFERENCES game, kind TEXT NOT NULL, keep INTEGER, detail TEXT,
        {STAMP}""",
    "outcome": f"""
        game INTEGER NOT NULL REFERENCES game, kind TEXT NOT NULL, sign INTEGER NOT NULL,
        reverses INTEGER REFERENCES outcome, table_name TEXT NOT NULL, ended_at TEXT NOT NULL,
        scoring_version INTEGER, events TEXT, yaku TEXT, previous_top INTEGER, reason TEXT,
        {STAMP}""",
    "standing": """
        outcome INTEGER NOT NULL REFERENCES outcome, game INTEGER NOT NULL REFERENCES game,
        ended_at TEXT NOT NULL, players INTEGER NOT NULL, seat INTEGER NOT NULL,
        visit INTEGER NOT NULL REFERENCES visit, sign INTEGER NOT NULL, rank INTEGER NOT NULL,
        top INTEGER NOT NULL, chips INTEGER NOT NULL, score INTEGER, points INTEGER,
        from_return INTEGER NOT NULL, uma INTEGER NOT NULL, oka INTEGER NOT NULL,
        bust_prize INTEGER NOT NULL, deduction INTEGER NOT NULL, bust INTEGER NOT NULL,
        hands INTEGER NOT NULL, wins INTEGER NOT NULL, deal_ins INTEGER NOT NULL,
        riichis INTEGER NOT NULL, win_points INTEGER NOT NULL, yakuman INTEGER NOT NULL""",
    "journal": f"""
        kind TEXT NOT NULL, visit INTEGER REFERENCES visit, game INTEGER REFERENCES game,
        yen INTEGER NOT NULL, tax_rate INTEGER, label TEXT NOT NULL, quantity INTEGER NOT NULL,
        tickets INTEGER NOT NULL, table_name TEXT NOT NULL,
        reverses INTEGER REFERENCES journal, reason TEXT NOT NULL, {STAMP}""",
    "receipt": f"""
        number INTEGER NOT NULL UNIQUE, visit INTEGER NOT NULL REFERENCES visit,
        yen INTEGER NOT NULL, body TEXT NOT NULL, {STAMP}""",
    "cash_count": f"""
        kind TEXT NOT NULL, since TEXT NOT NULL, expected INTEGER NOT NULL,
        counted INTEGER NOT NULL, pieces TEXT NOT NULL, carried TEXT, {STAMP}""",
}

_FIRST_REST = """
CREATE TABLE person (
    id INTEGER PRIMARY KEY, uid TEXT NOT NULL UNIQUE, name TEXT NOT NULL, reading TEXT NOT NULL,
    number TEXT NOT NULL, role TEXT NOT NULL, guest INTEGER NOT NULL, note TEXT NOT NULL,
    id_checked INTEGER NOT NULL, price_class TEXT NOT NULL, anonymised INTEGER NOT NULL,
    merged_into INTEGER REFERENCES person, name_key TEXT NOT NULL, reading_key TEXT NOT NULL,
    number_key TEXT NOT NULL
) STRICT;
CREATE TABLE chain (last_id INTEGER NOT NULL, head BLOB NOT NULL) STRICT;
INSERT INTO chain VALUES (0, x'');

-- Working state: it is not part of the books, and changes freely.
CREATE TABLE setting (key TEXT PRIMARY KEY, body TEXT NOT NULL) STRICT;

-- What is still open, kept by triggers so that finding it never reads old years.
CREATE TABLE open_visit (visit INTEGER PRIMARY KEY) STRICT;
CREATE TABLE open_game (game INTEGER PRIMARY KEY) STRICT;
CREATE TABLE open_account (visit INTEGER PRIMARY KEY, balance INTEGER NOT NULL) STRICT;
CREATE TRIGGER visit_opens AFTER INSERT ON visit
BEGIN INSERT INTO open_visit VALUES (new.id); END;
CREATE TRIGGER visit_closes AFTER INSERT ON departure
BEGIN DELETE FROM open_visit WHERE visit = new.visit; END;
CREATE TRIGGER game_opens AFTER INSERT ON game
BEGIN INSERT INTO open_game VALUES (new.id); END;
CREATE TRIGGER game_changes AFTER INSERT ON outcome
BEGIN
    DELETE FROM open_game WHERE game = new.game;
    INSERT INTO open_game SELECT new.game WHERE new.kind = 'reopened';
END;
CREATE TRIGGER account_changes AFTER INSERT ON journal
WHEN new.visit IS NOT NULL AND new.kind NOT IN ('staff_fee', 'staff_top_fee')
BEGIN
    INSERT INTO open_account VALUES (new.visit, iif(new.kind = 'tender', -new.yen, new.yen))
    ON CONFLICT (visit) DO UPDATE SET balance = balance + excluded.balance;
    DELETE FROM open_account WHERE visit = new.visit AND balance = 0;
END;

-- Each visit with the person it now belongs to, after any merging.
CREATE VIEW visitor AS
SELECT visit.id AS visit, coalesce(person.merged_into, person.id) AS person
FROM visit JOIN person ON person.id = visit.person;

CREATE INDEX person_keys ON person (name_key, reading_key, number_key);
CREATE INDEX person_reading ON person (reading_key);
CREATE INDEX person_number ON person (number_key);
CREATE INDEX person_merged ON person (merged_into) WHERE merged_into IS NOT NULL;
CREATE INDEX person_staff ON person (role) WHERE role = 'staff';
CREATE INDEX visit_person ON visit (person, day);
CREATE INDEX visit_day ON visit (day);
CREATE INDEX game_session ON game (session);
CREATE INDEX seat_game ON seat (game);
CREATE INDEX step_game ON step (game);
CREATE INDEX outcome_game ON outcome (game);
CREATE INDEX outcome_day ON outcome (day);
CREATE INDEX standing_outcome ON standing (outcome);
CREATE INDEX standing_visit ON standing (visit);
CREATE INDEX journal_day ON journal (day);
CREATE INDEX journal_float ON journal (day) WHERE kind = 'float';
CREATE INDEX journal_visit ON journal (visit);
CREATE INDEX journal_game ON journal (game) WHERE game IS NOT NULL;
CREATE INDEX journal_tickets ON journal (visit, tickets) WHERE tickets != 0;
CREATE UNIQUE INDEX journal_reverses ON journal (reverses) WHERE reverses IS NOT NULL;
CREATE INDEX receipt_visit ON receipt (visit);
CREATE INDEX receipt_day ON receipt (day);
CREATE INDEX cash_count_day ON cash_count (day);
"""


def m001_first_release(db: Database) -> None:
    create_sealed(db, _FIRST_BOOKS)
    db.executescript(_FIRST_REST)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")
