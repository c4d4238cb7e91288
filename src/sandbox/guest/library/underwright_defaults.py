"""How tables print, and two things about charts that matplotlibrc cannot say and `seaborn.set_theme()` must not undo.

Every interpreter in the sandbox imports this as it starts, so it does nothing until one of those libraries is loaded.
"""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from importlib.machinery import ModuleSpec
    from types import ModuleType

_FALLBACKS = ("DejaVu Sans", "Noto Sans CJK JP", "Noto Sans Devanagari", "Noto Sans Thai")
_GENERIC_FAMILIES = ("font.serif", "font.sans-serif", "font.cursive", "font.fantasy", "font.monospace")


def _add_font_fallbacks(font_manager: ModuleType) -> None:
    """A character that the chosen font lacks is drawn from one that has it, not as a box."""
    manager = font_manager.fontManager
    find_fonts = getattr(manager, "_find_fonts_by_props", None)
    if find_fonts is None:
        return
    installed = {font.name for font in manager.ttflist}
    fallbacks = [manager.findfont(font_manager.FontProperties([name])) for name in _FALLBACKS if name in installed]

    def find_with_fallbacks(*arguments: object, **options: object) -> list[object]:
        found = list(find_fonts(*arguments, **options))
        return found + [path for path in fallbacks if path not in found]

    manager._find_fonts_by_props = _remembering(font_manager, find_with_fallbacks)


def _remembering(font_manager: ModuleType, find: Callable[..., list[object]]) -> Callable[..., list[object]]:
    """A chart looks up the same few fonts hundreds of times, and would warn of a missing one each time."""
    settings = sys.modules["matplotlib"].rcParams
    known: dict[tuple[object, ...], list[object]] = {}

    def find_once(properties: object, *arguments: object, **options: object) -> list[object]:
        if arguments or options or not isinstance(properties, font_manager.FontProperties):
            return find(properties, *arguments, **options)
        choices = (len(font_manager.fontManager.ttflist), *(tuple(settings[name]) for name in _GENERIC_FAMILIES))
        found = known.get((properties, choices))
        if found is None:
            found = known[font_manager.FontProperties.copy(properties), choices] = find(properties)
        return list(found)

    return find_once


def _keep_dollars_literal(cbook: ModuleType) -> None:
    """The text between the signs of "$5 to $6" is not a formula."""
    import re

    is_math_text = cbook.is_math_text
    money, formula = re.compile(r"\$ ?-?\d|\$\)"), re.compile(r"\\[a-zA-Z]|\^|_\{")

    def is_math_and_not_money(text: object) -> bool:
        return bool(is_math_text(text) and (formula.search(str(text)) or not money.search(str(text))))

    vars(cbook)["is_math_text"] = is_math_and_not_money


def _print_tables_whole(pandas: ModuleType) -> None:
    """By default pandas hides the columns past 80 characters, and prints 1234567.89 as 1.234568e+06."""
    # A script's own module may have this name.
    if not hasattr(pandas, "set_option"):
        return
    pandas.set_option("display.max_columns", None)
    pandas.set_option("display.expand_frame_repr", False)
    pandas.set_option("display.max_colwidth", 160)
    pandas.set_option("display.max_rows", 100)
    pandas.set_option("display.float_format", _plain_number)


def _plain_number(value: float | complex) -> str:
    """Two to six decimals. Only what is too small or too large for that keeps its exponent."""
    if isinstance(value, complex) or (value != 0 and not 1e-4 <= abs(value) < 1e15):
        return f"{value:.6g}"
    # A float holds 15 digits; any beyond them are noise.
    whole, _, decimals = f"{round(float(value), 6):.15g}".partition(".")
    return f"{whole}.{decimals:0<2}"


_ADJUSTMENTS = {
    "matplotlib.font_manager": _add_font_fallbacks,
    "matplotlib.cbook": _keep_dollars_literal,
    "pandas": _print_tables_whole,
}


class _AfterImport:
    def find_spec(self, name: str, path: Sequence[str] | None, _: ModuleType | None = None, /) -> ModuleSpec | None:
        if name not in _ADJUSTMENTS:
            return None
        from importlib.machinery import PathFinder

        spec = PathFinder.find_spec(name, path)
        if spec and spec.loader:
            execute = spec.loader.exec_module

            def execute_and_adjust(module: ModuleType) -> None:
                execute(module)
                _ADJUSTMENTS[name](module)

            vars(spec.loader)["exec_module"] = execute_and_adjust
        return spec


sys.meta_path.insert(0, _AfterImport())
