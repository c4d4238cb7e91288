"""What is loaded ahead of the scripts, and how to tell that it has gone out of date."""

import contextlib
import gc
import importlib
import io
import json
import os
import sys

from layout import PRELOADED, SITE_PACKAGES, VENV


def load() -> None:
    for name in PRELOADED:
        importlib.import_module(name)
    rehearse()


def rehearse() -> None:
    """Draws a throw-away chart, which loads what the libraries leave until first use."""
    pandas, pyplot = sys.modules["pandas"], sys.modules["matplotlib.pyplot"]
    rows = pandas.DataFrame(json.loads('[{"date": "2025-01-31", "amount": 1.5}, {"date": "2025-02-28", "amount": 9}]'))
    totals = rows.groupby(pandas.to_datetime(rows["date"]).dt.to_period("M"))["amount"].sum()
    totals.to_frame().to_string()
    totals.plot.bar(title="Totals").figure.savefig(io.BytesIO(), format="png")
    pyplot.close("all")
    # The collector would otherwise touch, and so copy, every page in every fork.
    gc.collect()
    gc.freeze()


class Installation:
    """The files behind the loaded modules that a command could change. The snapshot's own are read-only."""

    def __init__(self) -> None:
        self._folder = f"{VENV}/{SITE_PACKAGES}"
        self._stamps = {self._folder: _stamp(self._folder)}

    def note_loaded_modules(self) -> None:
        for module in list(sys.modules.values()):
            path = getattr(module, "__file__", None)
            if isinstance(path, str) and path.startswith(VENV):
                self._stamps[path] = _stamp(path)

    def has_changed(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())


def _stamp(path: str) -> int:
    with contextlib.suppress(OSError):
        return os.stat(path).st_mtime_ns
    return 0
