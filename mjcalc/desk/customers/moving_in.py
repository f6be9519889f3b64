"""Previewing and importing results from before mjcalc. An import books all of them or none."""

from collections.abc import Callable

from mjcalc.desk.core.actor import Actor
from mjcalc.desk.core.pipeline import booking
from mjcalc.desk.desk import Desk
from mjcalc.documents.files.results_file import ResultsFile
from mjcalc.ledger.action_log import IMPORT
from mjcalc.ledger.play.importing import Importer
from mjcalc.ledger.play.past_results import ResultsPlan as ResultsPlan
from mjcalc.ledger.play.past_results import plan_results
from mjcalc.ledger.shop.terms import own_rule_sets
from mjcalc.rules.files import load_profile
from mjcalc.shop.safeguards import MANAGER

Progress = Callable[[int], object]


def preview_results(
    desk: Desk, file: ResultsFile, profile: str, progress: Progress = int
) -> ResultsPlan:
    """Plans a file's import. The shop's own rule set wins over a shipped one of the same id."""
    own = own_rule_sets(desk.ledger, desk.state.now())
    return plan_results(
        desk.ledger, file.games, own.get(profile) or load_profile(profile), file.headings, progress
    )


def import_results(desk: Desk, plan: ResultsPlan, actor: Actor, progress: Progress = int) -> None:
    if not (new := plan.new_games):
        return
    with booking(desk.ledger, IMPORT, actor) as context:
        if context.by_hand:  # whoever runs a command already has the ledger's file
            context.require(MANAGER)
        importer = Importer(desk.ledger, context.stamp())
        importer.play_by(plan.profile.with_values({"fees.game_fee": 0, "fees.top_fee": 0}))
        importer.persons = plan.persons
        for record in sorted(new, key=lambda record: str(record.ended_at)):
            importer.add(record)
            progress(1)
