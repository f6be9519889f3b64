"""Ledger format 3: sealed settings, corrected closes, and the arguments of each action."""

from sqlite_utils import Database

from mjcalc.ledger.upgrades.format_2_settings import move_settings
from mjcalc.ledger.upgrades.sealed_tables import STAMP, create_sealed

_SEALED = {
    "recount": f"""
        cash_count INTEGER NOT NULL REFERENCES cash_count, counted INTEGER NOT NULL,
        pieces TEXT NOT NULL, reason TEXT NOT NULL, {STAMP}""",
    "reopening": f"""
        close INTEGER NOT NULL UNIQUE REFERENCES cash_count, reason TEXT NOT NULL, {STAMP}""",
    "origin": "ledger_id TEXT NOT NULL, drawer_since TEXT, guests_with_tickets TEXT NOT NULL",
    "arguments": "action INTEGER NOT NULL REFERENCES action, body TEXT NOT NULL",
    "term": f"""
        key TEXT NOT NULL, body TEXT NOT NULL, since TEXT, action INTEGER REFERENCES action,
        {STAMP}""",
    "called_off": f"plan INTEGER NOT NULL UNIQUE REFERENCES action, {STAMP}",
    "secret": f"person INTEGER REFERENCES person, hash TEXT, recovery TEXT, since TEXT, {STAMP}",
    "count_try": f"expected INTEGER NOT NULL, counted INTEGER NOT NULL, {STAMP}",
    "restoration": f"next_receipt INTEGER NOT NULL, {STAMP}",
    "duty": f"person INTEGER REFERENCES person, {STAMP}",
    "device": f"""
        name TEXT NOT NULL, kind TEXT NOT NULL, clerk INTEGER REFERENCES person, sha256 TEXT,
        {STAMP}""",
    "caution": f"""
        kind TEXT NOT NULL, person INTEGER NOT NULL REFERENCES person,
        other INTEGER REFERENCES person, holds INTEGER NOT NULL, {STAMP}""",
    "reservation": f"""
        number INTEGER NOT NULL UNIQUE, person INTEGER NOT NULL REFERENCES person,
        since TEXT NOT NULL, until TEXT NOT NULL, people INTEGER NOT NULL,
        table_name TEXT NOT NULL, rule_set TEXT NOT NULL, {STAMP}""",
    "reservation_end": f"number INTEGER NOT NULL UNIQUE, is_met INTEGER NOT NULL, {STAMP}",
    "rental": f"""
        table_name TEXT NOT NULL, visit INTEGER REFERENCES visit, since TEXT, plan TEXT,
        people INTEGER, {STAMP}""",
    "pass": f"""
        entry INTEGER NOT NULL UNIQUE REFERENCES journal, until TEXT NOT NULL,
        profiles TEXT NOT NULL, {STAMP}""",
    "withdrawn": "game INTEGER NOT NULL UNIQUE REFERENCES game",
    "competition": f"uid TEXT NOT NULL, body TEXT NOT NULL, {STAMP}",
    "competition_step": f"""
        competition INTEGER NOT NULL REFERENCES competition, kind TEXT NOT NULL,
        person INTEGER REFERENCES person, game INTEGER REFERENCES game, body TEXT NOT NULL,
        {STAMP}""",
}

_REST = """
ALTER TABLE journal ADD COLUMN payer INTEGER REFERENCES visit;
ALTER TABLE journal ADD COLUMN reduced INTEGER;
ALTER TABLE seat ADD COLUMN perk TEXT;
ALTER TABLE seat ADD COLUMN pass_entry INTEGER REFERENCES journal;
ALTER TABLE seat ADD COLUMN stamps INTEGER;
CREATE INDEX pass_until ON pass (until);
ALTER TABLE person ADD COLUMN nickname TEXT NOT NULL DEFAULT '';
ALTER TABLE person ADD COLUMN phone TEXT NOT NULL DEFAULT '';
ALTER TABLE person ADD COLUMN born TEXT NOT NULL DEFAULT '';
ALTER TABLE person ADD COLUMN other_keys TEXT NOT NULL DEFAULT '';
ALTER TABLE visit ADD COLUMN brought TEXT;
CREATE INDEX person_other_keys ON person (other_keys) WHERE other_keys != '';
CREATE INDEX journal_payer ON journal (payer) WHERE payer IS NOT NULL;
CREATE INDEX term_key ON term (key, since);
CREATE INDEX caution_person ON caution (kind, person);
CREATE INDEX competition_steps ON competition_step (competition, kind);
CREATE UNIQUE INDEX competition_game ON competition_step (game) WHERE game IS NOT NULL;
CREATE INDEX reservation_until ON reservation (until);

-- Words that may name a person stay out of the chain, so that anonymising can erase them.
CREATE TABLE aside (
    row INTEGER PRIMARY KEY, person INTEGER NOT NULL REFERENCES person, text TEXT NOT NULL
) STRICT;

-- Working state: it says where people are right now, and changes freely.
CREATE TABLE floor_table (
    name TEXT PRIMARY KEY, rule_set TEXT NOT NULL, first_dealer INTEGER NOT NULL,
    game INTEGER REFERENCES game, session TEXT, stage TEXT CHECK (stage IN ('south', 'last')),
    rental INTEGER REFERENCES rental
) STRICT;
CREATE TABLE chair (
    table_name TEXT NOT NULL, number INTEGER NOT NULL, visit INTEGER REFERENCES visit,
    call TEXT CHECK (call IN ('last', 'maybe')), is_ahead INTEGER NOT NULL,
    PRIMARY KEY (table_name, number)
) STRICT;
CREATE TABLE waiting (
    visit INTEGER NOT NULL REFERENCES visit, rule_set TEXT NOT NULL,
    since TEXT NOT NULL CHECK (datetime(since) NOT NULL)
) STRICT;
CREATE TABLE way (visit INTEGER PRIMARY KEY REFERENCES visit, tender TEXT) STRICT;
CREATE TABLE day_opened (what TEXT PRIMARY KEY, day TEXT NOT NULL) STRICT;

CREATE TABLE wrong_tries (count INTEGER NOT NULL, at TEXT NOT NULL) STRICT;
CREATE TABLE unsent_report (close INTEGER PRIMARY KEY REFERENCES cash_count) STRICT;
CREATE TABLE kept_choice (kind TEXT NOT NULL, headings TEXT NOT NULL, body TEXT NOT NULL) STRICT;
CREATE TABLE news (what TEXT PRIMARY KEY) STRICT;
INSERT INTO news SELECT 'safeguards' FROM setting WHERE key = 'shop';

CREATE INDEX recount_count ON recount (cash_count);
CREATE INDEX journal_moves ON journal (moves) WHERE moves IS NOT NULL;

-- The visits of customers who came, without those that only hold what a file brought in.
CREATE VIEW customer_visit AS
SELECT visit, attendance.day FROM attendance CROSS JOIN visit ON visit.id = visit
WHERE NOT by_staff AND brought IS NULL;

-- Each count as last corrected.
CREATE VIEW drawer_count AS
SELECT own.id, iif(own.id IN (SELECT close FROM reopening), 'taken back', kind) AS kind,
    since, expected, coalesce(recount.counted, own.counted) AS counted,
    coalesce(recount.pieces, own.pieces) AS pieces,
    carried, opening_float, counted_in, own.at, own.day, own.staff, own.seal
FROM cash_count AS own
LEFT JOIN recount ON recount.id = (SELECT max(id) FROM recount WHERE cash_count = own.id);

-- The cash that came or went on each day, so that a cash book's opening reads no old years.
-- Format 1 emptied the drawer at each new float: `set_aside` is what left it before the upgrade.
CREATE TABLE cash_day (
    day TEXT PRIMARY KEY, yen INTEGER NOT NULL, set_aside INTEGER NOT NULL
) STRICT;
INSERT INTO cash_day
SELECT day, sum(yen), sum(yen * (action IS NULL AND day < coalesce(
    (SELECT json_extract(body, '$') FROM setting WHERE key = 'drawer_since'), '9999')))
FROM journal NOT INDEXED WHERE kind = 'cash_move' OR kind = 'tender' AND label = 'cash'
GROUP BY day;
CREATE TRIGGER cash_moves AFTER INSERT ON journal
WHEN new.kind = 'cash_move' OR new.kind = 'tender' AND new.label = 'cash'
BEGIN
    INSERT INTO cash_day VALUES (new.day, new.yen, 0)
    ON CONFLICT (day) DO UPDATE SET yen = yen + excluded.yen;
END;
"""


def m003_sealed_settings(db: Database) -> None:
    create_sealed(db, _SEALED)
    db.executescript(_REST)
    move_settings(db.conn)
    db.execute("DROP TABLE setting")
    db.execute("PRAGMA user_version = 3")
