"""import-linter keeps the ledger's modules out of the window; this keeps its connection out."""

import ast

from support import ROOT


def test_the_window_never_touches_the_desks_ledger():
    reached = [
        f"{path.name}:{node.lineno}"
        for folder in ("ui", "mjcalc/phones")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("ledger", "_ledger")
    ]
    assert reached == []
