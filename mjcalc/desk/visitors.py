"""Who is in the shop: arriving, being found by name, and leaving."""

from dataclasses import dataclass
from datetime import timedelta

from mjcalc.desk.shift import Shift
from mjcalc.ledger.money import accounts
from mjcalc.ledger.people import people, visits
from mjcalc.ledger.people.people import Details, Person
from mjcalc.ledger.people.visits import Visit
from mjcalc.ledger.play import floor, games
from mjcalc.refusal import Refusal

# Someone idle for this long, since an earlier business day, went home without saying so.
GONE_AFTER = timedelta(hours=6)


@dataclass(frozen=True)
class Choice:
    """A player as staff gave them: picked from a list, typed, or left blank for a guest."""

    text: str = ""
    person: int | None = None


class AccountOpen(Refusal):
    """The visit has to go through the till first."""


class Visitors:
    def __init__(self, shift: Shift) -> None:
        self._shift = shift
        self._ledger = shift.ledger

    def get(self, visit: int) -> Visit:
        return visits.get_visit(self._ledger, visit)

    def present(self) -> list[Visit]:
        return visits.present(self._ledger)

    def tables_by_visit(self) -> dict[int, str]:
        return {
            visit: name
            for name, table in floor.load_tables(self._ledger).items()
            for visit in (*table.chairs, table.rental and table.rental.visit)
            if visit
        }

    def suggestions(self, text: str, limit: int) -> list[Person]:
        """Matches for the text. Without any: who waits, who else is here, staff, and regulars."""
        if text.strip():
            return people.search(self._ledger, text, limit)
        seated = {self.get(visit).person.id for visit in self.tables_by_visit()}
        waiting = [self.get(entry.visit) for entry in floor.load_waiting(self._ledger)]
        found = [visit.person for visit in (*waiting, *self.present())]
        found += people.staff_members(self._ledger)[: limit // 4]
        found += people.recent(self._ledger, limit + len(seated))
        return list({person.id: person for person in found if person.id not in seated}.values())[
            :limit
        ]

    def arrive(self, choice: Choice) -> int:
        """The chosen person's visit, begun now unless they are already here."""
        with self._ledger.transaction():
            person = choice.person or self._person_for(choice.text)
            person = people.get_person(self._ledger, person).id
            return visits.current_visit(self._ledger, person) or visits.arrive(
                self._ledger, person, self._shift.stamp()
            )

    def leave(self, visit: int, on_credit: bool = False) -> None:
        with self._ledger.transaction():
            leaver = self.get(visit)
            if not leaver.present:
                return
            name = leaver.person.shown
            if number := self._open_game_numbers().get(visit):
                raise Refusal("{name} is still in game No. {number}.", name=name, number=number)
            tables = floor.load_tables(self._ledger)
            if any(table.rental and table.rental.visit == visit for table in tables.values()):
                raise Refusal("{name} still has a private table.", name=name)
            if accounts.due_now(self._ledger, visit) and not on_credit:
                raise AccountOpen("{name}'s account is still open.", name=name, visit=visit)
            self.stand_up(visit)
            visits.depart(self._ledger, visit, self._shift.stamp())

    def stand_up(self, visit: int) -> None:
        """Out of any chair and off the waiting list."""
        with self._ledger.transaction():
            for name, table in floor.load_tables(self._ledger).items():
                if visit in table.chairs:
                    chairs = [None if held == visit else held for held in table.chairs]
                    calls = [called for called in table.last_calls if called != visit]
                    floor.save_table(
                        self._ledger, name, table.changed(chairs=chairs, last_calls=calls)
                    )
            self.stop_waiting(visit)

    def waiting(self) -> list[floor.Waiting]:
        return floor.load_waiting(self._ledger)

    def wait(self, choice: Choice, rule_set: str) -> None:
        with self._ledger.transaction():
            visit = self.arrive(choice)
            others = [
                entry
                for entry in self.waiting()
                if (entry.visit, entry.rule_set) != (visit, rule_set)
            ]
            entry = floor.Waiting(visit=visit, rule_set=rule_set, since=self._shift.now())
            floor.save_waiting(self._ledger, [*others, entry])

    def stop_waiting(self, visit: int) -> None:
        waiting = self.waiting()
        if any(entry.visit == visit for entry in waiting):
            floor.save_waiting(self._ledger, [entry for entry in waiting if entry.visit != visit])

    def end_forgotten_visits(self) -> None:
        """So that tomorrow's games do not join today's sheet. What is owed stays listed."""
        now = self._shift.now()
        tables = floor.load_tables(self._ledger).values()
        busy = {
            *self._open_game_numbers(),
            *(table.rental.visit for table in tables if table.rental),
        }
        for visit in self.present():
            last = visits.last_activity(self._ledger, visit)
            if (
                visit.id not in busy
                and now - last > GONE_AFTER
                and self._shift.business_day(last) < self._shift.business_day(now)
            ):
                self.leave(visit.id, on_credit=True)

    def _open_game_numbers(self) -> dict[int, int]:
        running = (games.load_game(self._ledger, game) for game in games.open_games(self._ledger))
        return {
            visit: stored.number
            for stored in running
            for seat in stored.seats
            for visit in (seat.visit, seat.payer)
        }

    def _person_for(self, text: str) -> int:
        details = Details.parse({"name": text})
        if not details.name:
            return people.add_person(
                self._ledger, details, visits.next_guest_number(self._ledger, self._shift.today())
            )
        matches = people.named(self._ledger, text) or people.numbered(self._ledger, text)
        if len(matches) > 1:
            raise Refusal(
                "Several people are called {name}. Say which one is meant.", name=details.name
            )
        return matches[0].id if matches else people.add_person(self._ledger, details)
