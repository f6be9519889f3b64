"""Which DLLs the shipped programs need, and whether a bare Windows 10 would find them."""

import re
from collections.abc import Mapping
from pathlib import Path, PurePath

from windows.tools import MINGW, output_of

# Part of every Windows 10 since 1809. The Visual C++ runtime is not.
_WINDOWS_DLLS = re.compile(
    r"(advapi32|authz|bcrypt|bcryptprimitives|comdlg32|crypt32|d3d9|d3d11|d3d12|dwmapi|dwrite"
    r"|dxgi|gdi32|icuuc|imm32|iphlpapi|kernel32|mpr|mscms|msvcrt|netapi32|ntdll|ole32|oleaut32"
    r"|rpcrt4|setupapi|shell32|shlwapi|uiautomationcore|user32|userenv|uxtheme|version|winmm"
    r"|ws2_32|wtsapi32"
    r"|api-ms-win-crt-[a-z]+-l1-1-0"
    r"|api-ms-win-core-(path-l1-1-0|synch-l1-2-0|winrt(-string)?-l1-1-0|winrt-error-l1-1-1)"
    r"|api-ms-win-shcore-scaling-l1-1-1)\.dll|winspool\.drv"
)


def imports_of(binary: Path) -> list[str]:
    return re.findall(r"DLL Name: (\S+)", output_of(f"{MINGW}objdump", "-p", binary))


def imports_under(folder: Path) -> dict[PurePath, list[str]]:
    binaries = (path for path in folder.rglob("*") if path.suffix in (".dll", ".exe", ".pyd"))
    return {binary: imports_of(binary) for binary in binaries}


def unmet_imports(
    imports: Mapping[PurePath, list[str]], searched: list[PurePath]
) -> dict[str, PurePath]:
    """Each DLL that is neither Windows' own, nor beside its user, nor in a searched folder."""
    shipped = {(path.parent, path.name.lower()) for path in imports}
    return {
        name: user
        for user, names in imports.items()
        for name in map(str.lower, names)
        if not _WINDOWS_DLLS.fullmatch(name)
        and not any((folder, name) in shipped for folder in (user.parent, *searched))
    }
