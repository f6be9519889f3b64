"""Ledger format 2, which links money to its charges. It is released, so nothing here may change."""

import json
from uuid import uuid4

from sqlite_utils import Database

from mjcalc.ledger.upgrades.sealed_tables import STAMP, create_sealed

_SECOND_BOOKS = {
    "action": f"""
        kind TEXT NOT NULL, approved INTEGER NOT NULL, confirmed INTEGER NOT NULL, {STAMP}""",
    "redating": f"""
        wrong_day TEXT NOT NULL, close INTEGER REFERENCES cash_count, reason TEXT NOT NULL,
        {STAMP}""",
    "noted": f"""
        kind TEXT NOT NULL, yen INTEGER NOT NULL, reason TEXT NOT NULL,
        game INTEGER REFERENCES game, person INTEGER REFERENCES person, {STAMP}""",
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


def m002_linked_money(db: Database) -> None:
    create_sealed(db, _SECOND_BOOKS)
    db.executescript(_SECOND_REST)
    _correct_rule_sets(db)
    db.execute("INSERT INTO setting VALUES ('ledger_id', json_quote(?))", [str(uuid4())])
    db.execute("PRAGMA user_version = 2")
