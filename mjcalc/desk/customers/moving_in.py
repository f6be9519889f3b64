"""Past results into the books, all or none."""

from collections.abc import Callable
from dataclasses import replace

from mjcalc.desk.core.pipeline import booking
from mjcalc.desk.desk import Desk
from mjcalc.documents.files.results_file import ResultsFile
from mjcalc.ledger.action_log import IMPORT
from mjcalc.ledger.play.importing import Importer
from mjcalc.ledger.play.past_results import ResultsPlan as ResultsPlan
from mjcalc.ledger.play.past_results import plan_results
from mjcalc.ledger.shop.rule_sets import load_retired, load_rule_sets
from mjcalc.rules.files import load_profile

Progress = Callable[[int], object]


def preview_results(
    desk: Desk, file: ResultsFile, profile: str, progress: Progress = int
) -> ResultsPlan:
    """The shop's own rule set comes before a shipped one of that id."""
    own = load_retired(desk.ledger) | load_rule_sets(desk.ledger)
    return plan_results(
        desk.ledger, file.games, own.get(profile) or load_profile(profile), file.headings, progress
    )


def import_results(desk: Desk, plan: ResultsPlan, progress: Progress = int) -> None:
    if not (new := plan.new_games):
        return
    with booking(desk.ledger, IMPORT, replace(desk.vouched, now=desk.state.now())) as context:
        importer = Importer(desk.ledger, context.stamp())
        importer.play_by(plan.profile.with_values({"fees.game_fee": 0, "fees.top_fee": 0}))
        importer.persons = plan.persons
        for record in sorted(new, key=lambda record: str(record.ended_at)):
            importer.add(record)
            progress(1)
