"""Where things lie in an installation."""

from windows.tools import PYTHON_SERIES

# Everything but the programs goes in here, so no name can clash with a file of the user's.
FILES_FOLDER = "mjcalc-files"
# Each installer reads the list of the one before, so this name and its form must stay.
FILE_LIST = "installed-files.txt"
SITE_PACKAGES = "Lib/site-packages"
PYTHON_NAME = f"python{PYTHON_SERIES.replace('.', '')}"
