"""Write docs/settings.md and the tables of docs/actions.md from the declarations in the source."""

import json
from pathlib import Path

from action_reference import actions_page

from mjcalc.rules.profile import SECTIONS, Setting, settings
from mjcalc.rules.setting import NONE, OrNone

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGE = DOCS / "settings.md"
_INTRODUCTION = """# Rule settings

Every key of a [profile file](profiles.md), with its name in the rule editor. This page is written
by `scripts/write_reference.py`.
"""


def _toml(value: object) -> str:
    return f"`{json.dumps(NONE if value is None else value)}`"


def _values(setting: Setting) -> str:
    about = setting.about
    listed = ", ".join(f"{_toml(value)} {words.en}" for value, words in about.choices.items())
    columns = ", ".join(words.en for words in about.columns)
    return {
        "switch": "`true`, `false`",
        "number": (about.unit.en or "a number")
        + (f", or {_toml(None)}" if OrNone in setting.field.metadata else ""),
        "text": "a name",
        "choice": listed,
        "choices": f"any of {listed}",
        "tiles": 'a list such as `["gold-7p", "red-5z", "blue-3s x2"]`',
        "row": f"[{columns}]",
        "table": f"rows of [{columns}]",
    }[setting.shape]


def reference() -> str:
    lines = [_INTRODUCTION]
    for section, title in SECTIONS.items():
        lines += [
            f"## `[{section}]` {title.en}",
            "",
            "| key | name | values | default | meaning |",
            "|---|---|---|---|---|",
        ]
        for setting in (each for each in settings().values() if each.section == section):
            about = setting.about
            cells = (
                f"`{setting.name}`",
                f"{about.label.ja}<br>{about.label.en}",
                _values(setting),
                _toml(setting.field.default),
                about.help.en,
            )
            lines.append(f"| {' | '.join(cells)} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
    (DOCS / "actions.md").write_text(actions_page(), "utf-8", newline="\n")
