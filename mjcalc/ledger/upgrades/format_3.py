"""What ledger format 3 adds: corrections of a close, and each day's cash."""

_STAMP = "at TEXT NOT NULL, day TEXT NOT NULL, staff INTEGER REFERENCES person"

SEALED_TABLES = {
    "recount": f"""
        cash_count INTEGER NOT NULL REFERENCES cash_count, counted INTEGER NOT NULL,
        pieces TEXT NOT NULL, reason TEXT NOT NULL, {_STAMP}""",
    "reopening": f"""
        close INTEGER NOT NULL UNIQUE REFERENCES cash_count, reason TEXT NOT NULL, {_STAMP}""",
}

REST = """
CREATE INDEX recount_count ON recount (cash_count);
CREATE INDEX journal_moves ON journal (moves) WHERE moves IS NOT NULL;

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
