"""Customers and staff. Sealed rows refer to them by id, so a name can be changed or erased."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from operator import itemgetter
from typing import Annotated, Any, Literal
from uuid import uuid4

from pydantic import AfterValidator

from mjcalc.i18n import _
from mjcalc.ledger.file.store import Ledger, Row
from mjcalc.ledger.people.asides import erase_asides
from mjcalc.refusal import Refusal
from mjcalc.shop.calendar import JAPAN
from mjcalc.validation import Invalid, Model, Name, Note, check_day_exists, iso_form

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}

BIRTH_YEARS = range(1900, 2100)
ADULT_AGE = 18
_FEWEST_DIGITS = 4


def _birth_date(text: str) -> str:
    if not text:
        return text
    check_day_exists(text)
    with suppress(ValueError):
        if (born := date.fromisoformat(iso_form(text))).year in BIRTH_YEARS:
            return born.isoformat()
    raise Invalid("{value} is not a date of birth such as 1990/4/1 or H2.4.1.", value=text)


class Details(Model):
    name: Name = ""
    nickname: Name = ""
    """The 雀ネーム, which the wall and the room's board show in place of the name."""
    reading: Name = ""
    number: Name = ""
    role: Literal["customer", "staff"] = "customer"
    note: Note = ""
    id_checked: bool = False
    price_class: Name = ""
    phone: Name = ""
    born: Annotated[Name, AfterValidator(_birth_date)] = ""

    def is_minor_at(self, now: datetime) -> bool:
        """Whether their date of birth, if it is known, makes them under 18."""
        today = now.astimezone(JAPAN)
        return self.born > f"{today.year - ADULT_AGE}-{today.month:02}-{today.day:02}"


class Person(Details):
    id: int
    uid: str
    guest: int = 0
    """An unnamed guest's number on the day they came."""
    anonymised: bool = False

    @property
    def shown(self) -> str:
        if self.name:
            return self.name
        return _("Anonymised") if self.anonymised else _("Guest {number}").format(number=self.guest)

    def public_name(self, has_agreed: bool) -> str | None:
        """Returns what the wall and the room's board may call this person, or None for nothing."""
        return self.nickname or (self.name if has_agreed else "") or None

    @property
    def details(self) -> Details:
        return Details.parse(self.model_dump(include=set(Details.model_fields)))


_FIELDS, _FLAGS = tuple(Person.model_fields), ("id_checked", "anonymised")
_own_columns = itemgetter(*_FIELDS)


def search_key(text: str) -> str:
    """Returns a key for the text that ignores width, case, spacing and kana script."""
    folded = unicodedata.normalize("NFKC", text).casefold().translate(_KATAKANA_TO_HIRAGANA)
    return "".join(folded.split())


def by_reading(persons: Iterable[Person]) -> list[Person]:
    """Sorts people by reading, or by name where there is none. Unnamed guests come last."""
    return sorted(persons, key=lambda p: (not p.name, search_key(p.reading or p.name), p.guest))


def number_key(number: str) -> str:
    key = search_key(number)
    return key.lstrip("0") or key[:1]


@lru_cache(maxsize=2048)
def _person(*values: object) -> Person:
    held: dict[str, Any] = dict(zip(_FIELDS, values, strict=True))
    held.update({flag: bool(held[flag]) for flag in _FLAGS})
    return Person.model_construct(**held)


def person_from(row: Row) -> Person:
    """Builds a person without validation: it was done on saving, and a report reads thousands."""
    return _person(*_own_columns(row))


def _digits(text: str) -> str:
    """Returns a telephone number or a date as bare digits, or nothing for any other text."""
    digits = re.sub(r"[-‐−ー+() ]", "", iso_form(text))
    return digits if digits.isdigit() else ""


def _columns(details: Details) -> dict[str, object]:
    others = search_key(details.nickname), _digits(details.phone), _digits(details.born)
    return details.model_dump(include=set(Details.model_fields)) | {
        "name_key": search_key(details.name),
        "reading_key": search_key(details.reading),
        "number_key": number_key(details.number),
        "other_keys": " ".join(filter(None, others)),
    }


def add_person(ledger: Ledger, details: Details, guest: int = 0, uid: str | None = None) -> int:
    identity = {
        "uid": uid or str(uuid4()),
        "guest": guest,
        "anonymised": not details.name and not guest,
    }
    return ledger.insert("person", _columns(details) | identity)


def update_person(ledger: Ledger, person: int, details: Details) -> None:
    columns = _columns(details)
    assignments = ", ".join(f"{name} = ?" for name in columns)
    ledger.write(f"UPDATE person SET {assignments} WHERE id = ?", *columns.values(), person)


def get_person(ledger: Ledger, person: int) -> Person:
    row = ledger.one(
        """SELECT * FROM person
        WHERE id = (SELECT coalesce(merged_into, id) FROM person WHERE id = ?)""",
        person,
    )
    if row is None:
        raise Refusal("This person is not in the ledger.")
    return person_from(row)


def identified(ledger: Ledger, uid: str) -> int | None:
    person: int | None = ledger.value(
        "SELECT coalesce(merged_into, id) FROM person WHERE uid = ?", uid
    )
    return person


def name_of(ledger: Ledger, person: int | None) -> str:
    return get_person(ledger, person).shown if person else ""


def _people(ledger: Ledger, condition: str, *values: object) -> list[Person]:
    return [
        person_from(row)
        for row in ledger.stream(f"SELECT * FROM person WHERE {condition}", *values)
    ]


def _found_by(ledger: Ledger, column: str, key: str) -> list[Person]:
    """Returns the people with this key. A merged duplicate's key finds the person who remains."""
    ids = ledger.column(
        f"""SELECT DISTINCT coalesce(merged_into, id) FROM person
        WHERE {column} = ? AND {column} != ''""",
        key,
    )
    return [get_person(ledger, person) for person in ids]


def named(ledger: Ledger, name: str) -> list[Person]:
    """Returns the people who have this name, or whose merged duplicate had it."""
    return _found_by(ledger, "name_key", search_key(name))


def only_one(matches: Sequence[Person], name: str) -> Person | None:
    """Returns the one match for a name, or None. Several matches are refused."""
    if len(matches) > 1:
        raise Refusal("Several people are called {name}. Say which one is meant.", name=name)
    return matches[0] if matches else None


def numbered(ledger: Ledger, number: str) -> list[Person]:
    """Returns the people with this member number, or else those whose merged duplicate had it."""
    found = _found_by(ledger, "number_key", key := number_key(number))
    return [person for person in found if number_key(person.number) == key] or found


def release_number(ledger: Ledger, number: str) -> None:
    """Takes a member number from merged duplicates, so that it finds nobody through them."""
    ledger.write(
        """UPDATE person SET number = '', number_key = ''
        WHERE number_key = ? AND merged_into IS NOT NULL""",
        number_key(number),
    )


def staff_members(ledger: Ledger) -> list[Person]:
    return by_reading(_people(ledger, "role = 'staff' AND name != '' AND merged_into IS NULL"))


def customers(ledger: Ledger) -> list[Person]:
    named = "name_key > '' AND role = 'customer' AND merged_into IS NULL"
    return by_reading(_people(ledger, f"{named} ORDER BY id"))


def read_as(ledger: Ledger, first: str, beyond: str, limit: int) -> list[Person]:
    """Returns, in order, the people whose reading (or else name) is from `first` up to `beyond`."""
    found = [
        person
        for key, others in (("reading_key", "name != ''"), ("name_key", "+reading_key = ''"))
        for person in _people(
            ledger,
            f"{key} >= ? AND {key} < ? AND {others} AND merged_into IS NULL ORDER BY {key} LIMIT ?",
            first,
            beyond,
            limit,
        )
    ]
    return by_reading(found)[:limit]


def reading_is(ledger: Ledger, text: str) -> list[Person]:
    return _found_by(ledger, "reading_key", search_key(text))


def nicknamed(ledger: Ledger, text: str) -> list[Person]:
    """Returns the people whose whole nickname is this text."""
    key = search_key(text)
    found = _people(
        ledger,
        """id IN (SELECT id FROM person WHERE other_keys != ''
        AND other_keys BETWEEN ?1 AND ?1 || '!') AND merged_into IS NULL""",
        key,
    )
    return [person for person in found if key and search_key(person.nickname) == key]


def search(ledger: Ledger, text: str, limit: int) -> list[Person]:
    """Finds people by name, reading or number: exact matches, then prefixes, then substrings.

    Last come nicknames, telephones and dates of birth. A merged duplicate that matches is listed as
    the person who remains.
    """
    key, number = search_key(text), number_key(text)
    if not key:
        return read_as(ledger, " ", chr(0x10FFFF), limit)
    found: dict[int, Row] = {}

    def take(condition: str, value: str) -> None:
        for row in ledger.rows(f"SELECT * FROM person WHERE {condition} LIMIT ?2", value, limit):
            found[row["id"]] = row

    # Each of these reads one short stretch of an index, however many customers there are.
    for column, start in (("number_key", number), ("reading_key", key), ("name_key", key)):
        take(
            f"name != '' AND {column} BETWEEN ?1 AND ?1 || char(0x10FFFF) ORDER BY {column}", start
        )
    if len(found) < limit:
        inside = "instr(name_key, ?1) OR instr(reading_key, ?1)"
        take(f"name_key > '' AND ({inside}) ORDER BY name_key", key)
    named = set(found)
    if len(found) < limit and len(_digits(text)) not in range(1, _FEWEST_DIGITS):
        take(
            "id IN (SELECT id FROM person WHERE other_keys != '' AND instr(other_keys, ?1))",
            _digits(text) or key,
        )
    exact_first = sorted(
        found.values(),
        key=lambda row: (
            row["id"] not in named,
            row["number_key"] != number,
            key not in (row["name_key"], row["reading_key"]),
            not any(row[column].startswith(key) for column in ("name_key", "reading_key")),
            row["merged_into"] is not None,
            row["reading_key"] or row["name_key"],
        ),
    )
    persons = (
        get_person(ledger, row["id"]) if row["merged_into"] else person_from(row)
        for row in exact_first
    )
    return list({person.id: person for person in persons}.values())[:limit]


def recent(ledger: Ledger, limit: int) -> list[Person]:
    ids = ledger.column(
        "SELECT person FROM visit WHERE brought IS NULL ORDER BY id DESC LIMIT ?", limit * 4
    )
    people = (get_person(ledger, person) for person in dict.fromkeys(ids))
    return [*{person.id: person for person in people if person.name}.values()][:limit]


def aliases(ledger: Ledger, person: int) -> list[int]:
    """Returns this person's id, and those of everyone merged into them."""
    return [person, *ledger.column("SELECT id FROM person WHERE merged_into = ?", person)]


def merge(ledger: Ledger, duplicate: int, kept: int) -> None:
    ledger.write(
        "UPDATE person SET merged_into = ?2 WHERE ?1 IN (id, merged_into)", duplicate, kept
    )


def anonymised_uids(ledger: Ledger) -> list[str]:
    return ledger.column("SELECT uid FROM person WHERE anonymised")


def erase(ledger: Ledger, uids: Sequence[str]) -> None:
    """Erases all that identifies these people and the duplicates merged into them."""
    held = set(ledger.column("SELECT name FROM pragma_table_info('person')"))  # a copy may be older
    blank = {key: value for key, value in _columns(Details()).items() if key in held - {"role"}}
    assignments = ", ".join(f"{name} = ?" for name in blank)
    ledger.write(
        f"""UPDATE person SET {assignments}, anonymised = 1, guest = 0
        WHERE NOT anonymised AND EXISTS (
            SELECT 1 FROM person AS known WHERE known.id IN (person.id, person.merged_into)
            AND known.uid IN (SELECT value FROM json_each(?)))""",
        *blank.values(),
        json.dumps(uids),
    )
    if "born" in held and ledger.value("SELECT changes()"):
        ledger.write("DELETE FROM kept_choice")  # a file's headings may be names
    erase_asides(ledger)
