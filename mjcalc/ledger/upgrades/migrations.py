"""Every migration, in order. A released one is never edited: add another after it."""

from sqlite_utils import Migrations

from mjcalc.ledger.upgrades.format_1 import m001_first_release
from mjcalc.ledger.upgrades.format_2 import m002_linked_money
from mjcalc.ledger.upgrades.format_3 import m003_sealed_settings

migrations = Migrations("mjcalc")
for _migration in (m001_first_release, m002_linked_money, m003_sealed_settings):
    migrations()(_migration)
