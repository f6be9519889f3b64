"""One person's page: their details, their results and their latest visits."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mjcalc.desk.core.who import Who
from mjcalc.desk.customers.actions.people import MarkPerson
from mjcalc.desk.records import Person
from mjcalc.documents.figures import Tenths
from mjcalc.documents.model import Grid
from mjcalc.documents.reports.player_sheets import player_document, record_grid, size_name
from mjcalc.i18n import _
from mjcalc.ui.customers.admission import AdmissionMark, CautionsDialog
from mjcalc.ui.customers.editing import ask_to_anonymise, ask_to_merge, edit_person
from mjcalc.ui.printing.preview import Preview
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.charts import LineChart, Series
from mjcalc.ui.widgets.grid_view import GridView
from mjcalc.ui.widgets.layout import STRETCH, column, label, narrow, row

_VISITS_LISTED = 50


def _toggle_consent(shell: Shell, person: Person) -> None:
    agrees = person.id not in shell.desk.admission.named_on_board()
    shell.desk.do(MarkPerson(name=Who.of(person), on_board=agrees))


class PlayerPage(QWidget):
    def __init__(self, shell: Shell, person: Person) -> None:
        super().__init__()
        customers = shell.desk.customers
        records = customers.records(person.id)
        facts = [
            person.reading,
            person.nickname,
            person.number,
            person.phone,
            person.born.replace("-", "/"),
            person.price_class,
            *customers.entitlements(person),
            person.note,
        ]
        checked = (
            label(_("ID and age checked"), "heading")
            if person.id_checked
            else label(_("ID and age not checked"), "warning")
        )
        named = Button(
            _("Agrees to their name on the wall and the TV"),
            partial(_toggle_consent, shell, person),
            role="small",
        )
        named.choose(person.id in shell.desk.admission.named_on_board())
        consent = [] if person.anonymised else [row(named, STRETCH)]
        changes = [
            Button(_("Edit…"), partial(edit_person, shell, person)),
            Button(_("Cautions…"), lambda: CautionsDialog(shell, person).open()),
            Button(_("Merge…"), partial(ask_to_merge, shell, person)),
            Button(_("Anonymise…"), partial(ask_to_anonymise, shell, person), role="danger"),
        ]
        header = row(
            (narrow(label(person.shown, "title")), 1),
            *(
                [AdmissionMark(shell).about(person)]
                if shell.desk.admission.about(person).objections
                else []
            ),
            *([] if person.anonymised else changes),
            Button(
                _("Print…"),
                lambda: Preview(
                    shell, player_document(shell.desk.shop.name, person, records)
                ).open(),
            ),
        )
        self.chart = LineChart(_("Running result"), Tenths)
        series = [
            Series(size_name(size), [0, *record.running_points]) for size, record in records.items()
        ]
        self.chart.show_lines(
            [str(game) for game in range(max(len(each.values) for each in series))], series
        )
        visits = customers.visits(person.id, _VISITS_LISTED)
        visit_list = GridView(
            Grid(
                [
                    (_("Tickets brought in") if visit.brought else visit.arrived.at,)
                    for visit in visits
                ],
                (_("Latest visits"),),
                links=[visit.id for visit in visits],
            ),
            partial(shell.go, "till"),
            _("Nothing to show yet."),
        )
        self.record = GridView(record_grid(records), tight=True)
        body = row((self.record, 1), (column((self.chart, 3), (visit_list, 2)), 1), gap=12)
        self.setLayout(
            column(
                header,
                *consent,
                row(
                    (
                        label(
                            "　".join(filter(None, facts)).replace("\n", " ")[:160], "muted", True
                        ),
                        1,
                    ),
                    *([] if person.anonymised else [checked]),
                ),
                (body, 1),
            )
        )
