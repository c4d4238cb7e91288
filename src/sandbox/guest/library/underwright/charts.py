from __future__ import annotations

from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis


def money_axis(target: Axes | Axis, axis: Literal["x", "y"] = "y", symbol: str = "$") -> None:
    """Labels an axis as $12,500: `money_axis(ax)`, `money_axis(ax, "x")` or `money_axis(ax.yaxis)`."""

    def label(value: float, _: int) -> str:
        digits = f"{abs(value):,.2f}".removesuffix(".00")
        return f"{'-' if round(value, 2) < 0 else ''}{symbol}{digits}"

    getattr(target, f"{axis}axis", target).set_major_formatter(label)
