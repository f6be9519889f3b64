import re

import click
import pytest

from mjcalc.cli import cli
from support import ROOT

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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
