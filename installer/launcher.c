/* mjcalc.exe and mjcalc-cli.exe. Python runs inside this process, so the arguments, streams and
 * exit code need no passing on, and the .exe stays locked for as long as mjcalc runs. */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#include "build.h"

#define LONGEST_PATH 32768

static int cannot_start(void)
{
    const wchar_t *advice = L"mjcalc のファイルを読み込めません。インストールし直してください。\n";
#if WINDOWED
    MessageBoxW(NULL, advice, L"mjcalc", MB_ICONERROR);
#else
    DWORD written;
    if (!WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), advice, wcslen(advice), &written, NULL))
        fputs("mjcalc cannot load its files. Install it again.\n", stderr);
#endif
    return 1;
}

int wmain(int argc, wchar_t **argv)
{
    static wchar_t path[LONGEST_PATH + MAX_PATH];
    if (!GetModuleFileNameW(NULL, path, LONGEST_PATH))
        return cannot_start();
    wcscpy(wcsrchr(path, L'\\'), L"\\" FILES_FOLDER);
    AddDllDirectory(path); /* for the C++ runtime, which Qt and the wheels share with Python */
    wcscat(path, L"\\" PYTHON_DLL);

    HMODULE python = LoadLibraryExW(path, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;

    /* Isolated from the PC's other Pythons, and writing nothing into the program's folder. */
    wchar_t *first[] = {argv[0], L"-I", L"-S", L"-B", L"-c", L"" START_CODE};
    int count = ARRAYSIZE(first) + argc - 1;
    wchar_t **arguments = calloc(count + 1, sizeof *arguments);
    if (!run || !arguments)
        return cannot_start();
    memcpy(arguments, first, sizeof first);
    memcpy(arguments + ARRAYSIZE(first), argv + 1, (argc - 1) * sizeof *argv);
    return run(count, arguments);
}
