"""Where things are inside a sandbox. The server's side of this is layout.ts."""

import sys

GUEST = "/opt/underwright/guest"
SNAPSHOT = "/opt/underwright/snapshot"
RUN = "/run/underwright"
VENV = "/root/.venv"
PYTHON = f"{VENV}/bin/python3"
SITE_PACKAGES = f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages"

FORK_SOCKET = f"{RUN}/python.sock"
# One link for each forked script, named by its process id and pointing at that of the `python3` it stands in for.
FORK_CALLERS = f"{RUN}/callers"
# What the fork server imports. A script that names none of them gains nothing from it.
PRELOADED = ("numpy", "pandas", "matplotlib.pyplot", "seaborn", "scipy.stats", "openpyxl", "tabulate", "underwright")
