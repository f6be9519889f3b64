"""Write docs/settings.md from the settings as they are declared."""

import json
from pathlib import Path

from mjcalc.rules.profile import SECTIONS, Setting, settings
from mjcalc.rules.setting import NONE, OrNone

PAGE = Path(__file__).resolve().parent.parent / "docs" / "settings.md"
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
