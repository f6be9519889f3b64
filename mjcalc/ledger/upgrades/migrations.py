"""The ledger's tables. A released migration is never edited: add another after it."""

import json
from uuid import uuid4

from sqlite_utils import Database, Migrations

from mjcalc.ledger.file.schema import APPLICATION_ID
from mjcalc.ledger.upgrades import format_3

migrations = Migrations("mjcalc")

_STAMP = "at TEXT NOT NULL, day TEXT NOT NULL, staff INTEGER REFERENCES person"
_FIRST_BOOKS = {
    "visit": f"person INTEGER NOT NULL REFERENCES person, {_STAMP}",
    "departure": f"visit INTEGER NOT NULL UNIQUE REFERENCES visit, {_STAMP}",
    "rulebook": "body TEXT NOT NULL UNIQUE",
    "game": f"""
        uid TEXT NOT NULL UNIQUE, number INTEGER NOT NULL UNIQUE, table_name TEXT NOT NULL,
        session TEXT NOT NULL, rulebook INTEGER NOT NULL REFERENCES rulebook,
        tax_rate INTEGER NOT NULL, source TEXT, previous_top INTEGER, {_STAMP}""",
    "seat": f"""
        game INTEGER NOT NULL REFERENCES game, seat INTEGER NOT NULL, chair INTEGER NOT NULL,
        visit INTEGER NOT NULL REFERENCES visit, payer INTEGER NOT NULL REFERENCES visit,
        by_staff INTEGER NOT NULL, fee INTEGER NOT NULL, top_fee INTEGER NOT NULL,
        price_class TEXT NOT NULL, {_STAMP}""",
    "step": f"""
        game INTEGER NOT NULL REFERENCES game, kind TEXT NOT NULL, keep INTEGER, detail TEXT,
        {_STAMP}""",
    "outcome": f"""
        game INTEGER NOT NULL REFERENCES game, kind TEXT NOT NULL, sign INTEGER NOT NULL,
        reverses INTEGER REFERENCES outcome, table_name TEXT NOT NULL, ended_at TEXT NOT NULL,
        scoring_version INTEGER, events TEXT, yaku TEXT, previous_top INTEGER, reason TEXT,
        {_STAMP}""",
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
        reverses INTEGER REFERENCES journal, reason TEXT NOT NULL, {_STAMP}""",
    "receipt": f"""
        number INTEGER NOT NULL UNIQUE, visit INTEGER NOT NULL REFERENCES visit,
        yen INTEGER NOT NULL, body TEXT NOT NULL, {_STAMP}""",
    "cash_count": f"""
        kind TEXT NOT NULL, since TEXT NOT NULL, expected INTEGER NOT NULL,
        counted INTEGER NOT NULL, pieces TEXT NOT NULL, carried TEXT, {_STAMP}""",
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


def _create_books(db: Database, books: dict[str, str]) -> None:
    for table, columns in books.items():
        db.execute(
            f"CREATE TABLE {table} (id INTEGER PRIMARY KEY, {columns}, seal BLOB NOT NULL) STRICT"
        )
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {table}_no_{change.lower()} BEFORE {change} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'the ledger only grows'); END"
            )


@migrations()
def m001_first_release(db: Database) -> None:
    _create_books(db, _FIRST_BOOKS)
    db.executescript(_FIRST_REST)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute("PRAGMA user_version = 1")


_SECOND_BOOKS = {
    "action": f"""
        kind TEXT NOT NULL, approved INTEGER NOT NULL, confirmed INTEGER NOT NULL, {_STAMP}""",
    "redating": f"""
        wrong_day TEXT NOT NULL, close INTEGER REFERENCES cash_count, reason TEXT NOT NULL,
        {_STAMP}""",
    "noted": f"""
        kind TEXT NOT NULL, yen INTEGER NOT NULL, reason TEXT NOT NULL,
        game INTEGER REFERENCES game, person INTEGER REFERENCES person, {_STAMP}""",
}

# Columns are only added, and are null in old rows, so that every old seal stands.
_SECOND_REST = """
ALTER TABLE journal ADD COLUMN action INTEGER REFERENCES action;
ALTER TABLE journal ADD COLUMN charge INTEGER REFERENCES journal;
ALTER TABLE journal ADD COLUMN source INTEGER REFERENCES journal;
ALTER TABLE journal ADD COLUMN change INTEGER;
ALTER TABLE journal ADD COLUMN moves INTEGER REFERENCES journal;
ALTER TABLE outcome ADD COLUMN played_on TEXT;
ALTER TABLE standing ADD COLUMN yakitori INTEGER;
ALTER TABLE cash_count ADD COLUMN opening_float INTEGER;
ALTER TABLE cash_count ADD COLUMN counted_in INTEGER REFERENCES cash_count;
ALTER TABLE receipt ADD COLUMN others TEXT;
CREATE INDEX receipt_joint ON receipt (id) WHERE others IS NOT NULL;
CREATE INDEX journal_source ON journal (source) WHERE source IS NOT NULL;
DROP TRIGGER account_changes;

CREATE TABLE request (id TEXT PRIMARY KEY, digest TEXT NOT NULL, answer TEXT NOT NULL) STRICT;
CREATE TABLE game_step (game INTEGER PRIMARY KEY, step INTEGER NOT NULL) STRICT;
CREATE TABLE difference (visit INTEGER PRIMARY KEY, yen INTEGER NOT NULL) STRICT;

-- Each ended game's day, and its settlement if one stands.
CREATE TABLE result (game INTEGER PRIMARY KEY, day TEXT NOT NULL, outcome INTEGER) STRICT;
INSERT INTO result
SELECT first.game, first.day, iif(latest.kind = 'settled', latest.id, NULL)
FROM (SELECT min(id) AS one, max(id) AS other FROM outcome GROUP BY game)
JOIN outcome AS first ON first.id = one JOIN outcome AS latest ON latest.id = other;
CREATE INDEX result_day ON result (day);
CREATE TRIGGER result_changes AFTER INSERT ON outcome
BEGIN
    INSERT INTO result
    VALUES (new.game, coalesce(new.played_on, new.day), iif(new.kind = 'settled', new.id, NULL))
    ON CONFLICT (game) DO UPDATE SET outcome = excluded.outcome;
END;
CREATE VIEW counted_game AS
SELECT result.game, result.day, result.outcome, table_name, ended_at AS at, staff
FROM result CROSS JOIN outcome ON outcome.id = result.outcome;

-- Each visit's day, and whether its person was staff then.
CREATE TABLE attendance (
    visit INTEGER PRIMARY KEY, day TEXT NOT NULL, by_staff INTEGER NOT NULL
) STRICT;
INSERT INTO attendance SELECT visit.id, day, role = 'staff'
FROM visit JOIN visitor ON visitor.visit = visit.id JOIN person ON person.id = visitor.person;
CREATE INDEX attendance_day ON attendance (day);
CREATE TRIGGER visit_counts AFTER INSERT ON visit
BEGIN
    INSERT INTO attendance SELECT new.id, new.day, role = 'staff' FROM person WHERE id = new.person;
END;

-- Days with business at the desk and no close. A shop that never closed keeps only its last.
CREATE TABLE open_day (day TEXT PRIMARY KEY) STRICT;
INSERT INTO open_day SELECT day FROM (
    SELECT day FROM journal WHERE kind != 'float' AND game IS NULL
    UNION SELECT outcome.day FROM outcome JOIN game ON game.id = game WHERE game.source IS NULL
    UNION SELECT day FROM journal WHERE kind = 'tender' AND label = 'cash'
) AS worked WHERE NOT EXISTS (
    SELECT 1 FROM cash_count WHERE kind = 'close' AND worked.day BETWEEN since AND cash_count.day);
DELETE FROM open_day WHERE day < coalesce(
    (SELECT min(since) FROM cash_count WHERE kind = 'close'), (SELECT max(day) FROM open_day));
CREATE TRIGGER day_closes AFTER INSERT ON cash_count WHEN new.kind = 'close'
BEGIN DELETE FROM open_day WHERE day BETWEEN new.since AND new.day; END;

-- Format 1's drawer ran from the last float or close, and otherwise held one day.
INSERT INTO setting SELECT 'drawer_since', json_quote(coalesce(
    (SELECT max(day) FROM (
        SELECT date(day, '+1 day') AS day FROM cash_count WHERE kind = 'close'
        UNION ALL SELECT day FROM journal WHERE kind = 'float')),
    (SELECT max(day) FROM open_day)));

INSERT INTO setting SELECT 'guests_with_tickets', json_group_array(visit) FROM (
    SELECT max(visit) AS visit FROM journal JOIN visitor USING (visit)
    JOIN person ON person.id = person WHERE tickets != 0 AND name = ''
    GROUP BY person HAVING sum(tickets) > 0);
"""


# Two shipped rule sets lacked a clause of their sheets. Their games keep their own copy.
_CORRECTED_RULES = {
    "sanma-kitanuki": ("tiles", "extraction_ends_ippatsu", True),
    "yonma-basic": ("draws", "nagashi_in_riichi", False),
}


def _correct_rule_sets(db: Database) -> None:
    saved = db.execute("SELECT key, body FROM setting WHERE key LIKE '%rule_sets'").fetchall()
    for key, body in saved:
        rule_sets = json.loads(body)
        for rules in rule_sets:
            if correction := _CORRECTED_RULES.get(rules.get("id")):
                section, name, value = correction
                rules.setdefault(section, {})[name] = value
        db.execute("UPDATE setting SET body = ? WHERE key = ?", [json.dumps(rule_sets), key])


@migrations()
def m002_linked_money(db: Database) -> None:
    _create_books(db, _SECOND_BOOKS)
    db.executescript(_SECOND_REST)
    _correct_rule_sets(db)
    db.execute("INSERT INTO setting VALUES ('ledger_id', json_quote(?))", [str(uuid4())])
    db.execute("PRAGMA user_version = 2")


_THIRD_RECEIPTS = """
ALTER TABLE journal ADD COLUMN payer INTEGER REFERENCES visit;
CREATE INDEX journal_payer ON journal (payer) WHERE payer IS NOT NULL;

-- Later receipts say which payments they name, and are held to that.
INSERT INTO setting SELECT 'receipts_checked_after', last_id FROM chain;
"""


def _end_ippatsu_in_tenhou_sanma(db: Database) -> None:
    """The shipped rule set lacked this clause. Games keep their own copy of the rules."""
    saved = db.execute("SELECT key, body FROM setting WHERE key LIKE '%rule_sets'").fetchall()
    for key, body in saved:
        rule_sets = json.loads(body)
        for rules in rule_sets:
            if rules.get("id") == "tenhou-sanma":
                rules.setdefault("tiles", {})["extraction_ends_ippatsu"] = True
        db.execute("UPDATE setting SET body = ? WHERE key = ?", [json.dumps(rule_sets), key])


@migrations()
def m003_corrected_closes(db: Database) -> None:
    _create_books(db, format_3.SEALED_TABLES)
    db.executescript(format_3.REST + _THIRD_RECEIPTS)
    _end_ippatsu_in_tenhou_sanma(db)
    db.execute("PRAGMA user_version = 3")
