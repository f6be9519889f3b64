"""The `profile` commands, which list, show and check rule sets."""

from pathlib import Path

import click

from mjcalc.commands.common import json_option, print_json
from mjcalc.commands.ledger_access import open_desk
from mjcalc.commands.output import OUT, save_pdf
from mjcalc.documents.model import Grid
from mjcalc.documents.papers.score_table import score_table
from mjcalc.documents.plain import grid_text
from mjcalc.documents.wall.sheet import wall_sheet
from mjcalc.i18n import _
from mjcalc.rules.files import load_profile, shipped, shipped_ids
from mjcalc.rules.profile import Profile, settings
from mjcalc.rules.writing import as_toml

_db_option = click.option(
    "--db", type=OUT, help="Use this ledger's own rule sets. Default: the shipped ones."
)


def _known(db: Path | None) -> tuple[str, dict[str, Profile]]:
    """Return the shop's name and its rule sets; without a ledger, no name and the shipped ones."""
    if db is None:
        return "", {id_: shipped(id_) for id_ in shipped_ids()}
    with open_desk(db) as desk:
        return desk.shop.name, desk.management.known_rule_sets()


@click.group("profile")
def profile_command() -> None:
    """List, show or check rule sets."""


@profile_command.command("list")
@json_option
@_db_option
def list_command(as_json: bool, db: Path | None) -> None:
    """List the rule sets by id."""
    profiles = _known(db)[1].values()
    if as_json:
        print_json(
            [
                {"id": p.id, "name": p.title, "players": p.game.players, "assumed": p.assumed}
                for p in profiles
            ]
        )
    else:
        click.echo(grid_text(Grid([(profile.id, profile.title) for profile in profiles])))


@profile_command.command("show")
@click.argument("profile")
@json_option
@click.option("--wall-sheet", "wall", type=OUT, help="Save the wall sheet here as a PDF.")
@click.option("--score-table", "scores", type=OUT, help="Save the score table here as a PDF.")
@_db_option
def show_command(
    profile: str, as_json: bool, wall: Path | None, scores: Path | None, db: Path | None
) -> None:
    """Print PROFILE (an id or a file) as one whole profile file."""
    shop, known = _known(db)
    rules = known.get(profile) or load_profile(profile)
    for path, document in ((wall, wall_sheet), (scores, score_table)):
        if path:
            save_pdf(document(shop, rules), path, "a4")
    if as_json:
        print_json(rules.model_dump(mode="json"))
    elif not wall and not scores:
        click.echo(as_toml(rules), nl=False)


@profile_command.command("check")
@click.argument("file")
def check_command(file: str) -> None:
    """Check a profile file, and exit 1 naming what is wrong."""
    profile = load_profile(file)
    click.echo(_("{name} is a valid rule set.").format(name=profile.title))
    for key in profile.assumed:
        click.echo(f"{_('Assumed')}: {key} ({settings()[key].about.label})")
