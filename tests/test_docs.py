import re

import click
import pytest
from action_reference import actions_page

from mjcalc.cli import cli
from mjcalc.desk.core.action import ACTIONS
from mjcalc.desk.core.wire import Envelope
from mjcalc.shop.settings import Shop
from support import ROOT, answers

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


@pytest.mark.parametrize(("name", "command"), list(commands(cli)))
def test_each_command_and_option_is_documented(name, command):
    page = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert re.search(rf"^\| `{name}[ `]", page, re.MULTILINE)
    options = [option for param in command.params for option in param.opts if "--" in option]
    assert [option for option in options if option not in page] == []


ACTIONS_PAGE = (ROOT / "docs" / "actions.md").read_text("utf-8")


def test_the_page_of_actions_is_as_their_classes_say():
    assert actions_page() == ACTIONS_PAGE
    assert [name for name, action in ACTIONS.items() if not action.__doc__] == []


def test_the_shared_keys_and_the_shops_settings_are_documented():
    keys = (*Envelope.model_fields, *Shop.model_fields)
    assert [key for key in keys if f"`{key}`" not in ACTIONS_PAGE] == []


def test_the_example_actions_are_booked(tmp_path):
    example = re.search(r"```json\n(.*?)```", ACTIONS_PAGE, re.DOTALL)[1]
    *_booked, seen = answers("act", "-", "--json", "--db", tmp_path / "new.sqlite", stdin=example)
    assert (seen["sales"], seen["drawer"]) == (1400, 1400)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
