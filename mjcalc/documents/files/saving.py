"""Writing an export."""

from contextlib import suppress
from pathlib import Path

from mjcalc.refusal import Refusal


def save_file(path: Path, content: bytes) -> None:
    """An older file of that name is replaced whole, or left as it was."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        raise Refusal("{path} cannot be saved: {error}", path=path, error=error.strerror) from None
