"""Figures as a reader expects them, and the Book's main ones as one text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

UNKNOWN = "unknown"
_SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£"}
_LISTED = 10

# JSON whose shape the data dictionary describes.
Record = dict[str, Any]


def money(amount: float | None, currency: str | None = "USD") -> str:
    if amount is None:
        return UNKNOWN
    symbol = _SYMBOLS.get(currency or "USD", f"{currency} ")
    return f"{'-' if round(amount, 2) < 0 else ''}{symbol}{abs(amount):,.2f}"


def percent(ratio: float | None) -> str:
    return UNKNOWN if ratio is None else f"{ratio:.1%}"


def count(number: float | None) -> str:
    return UNKNOWN if number is None else f"{number:,.2f}".rstrip("0").rstrip(".")


def section(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A titled table with one line for each row, so that a traced figure shows with its label."""
    lines = [" | ".join(map(str, row)) for row in rows]
    heading = [" | ".join(headings)] if headings else []
    return "\n".join([f"## {title}", *([*heading, *lines] if lines else ["None."]), ""])


def summary_of(parsed: Record, analytics: Record) -> str:
    basis, debt, monthly = analytics["basis"], analytics["debt"], analytics["monthly_average"]

    def amount(value: float | None) -> str:
        return money(value, basis["currency"])

    def with_range(name: str) -> str:
        low, high = analytics["ranges"][name]["low"], analytics["ranges"][name]["high"]
        return amount(analytics[name]) + ("" if low == high else f" (between {amount(low)} and {amount(high)})")

    headline = {
        "true_revenue": with_range("true_revenue"),
        f"true_revenue a month, over {monthly['months']} full months": amount(monthly["true_revenue"]),
        "revenue_trend": analytics["revenue_trend"]["direction"] or UNKNOWN,
        **{name: amount(analytics[name]) for name in ("total_deposits", "total_withdrawals", "net_cash_flow")},
        **{name: amount(analytics[name]) for name in ("average_daily_balance", "lowest_balance")},
        **{name: count(analytics[name]) for name in ("days_negative", "nsf_count", "overdraft_count")},
        "debt_payments": with_range("debt_payments"),
        "debt_to_income": percent(analytics["debt_to_income"]),
        "active_positions": debt["active_positions"],
        "their payments a month": f"{amount(debt['monthly_payment'])}, or {percent(debt['holdback'])} of revenue",
        "every statement adds up": "no" if analytics["unreconciled"] else "yes, where it can be checked",
        "screening": analytics["screening"]["result"] + ("" if analytics["screening"]["settled"] else ", unsettled"),
    }
    amounts = ("true_revenue", "total_deposits", "net_cash_flow", "average_daily_balance")
    months = [
        [one["month"], one["coverage"], *(amount(one[name]) for name in amounts), count(one["nsf_count"])]
        for one in analytics["months"]
    ]
    terms = ("id", "lender", "type", "status", "frequency")
    positions = [
        [
            *(one[name] for name in terms),
            *(money(one[name], one["currency"]) for name in ("payment_amount", "total_paid")),
        ]
        for one in parsed["positions"]
        if not one["excluded"]
    ]
    questions = [[one["id"], one["text"], amount(one["effect"])] for one in analytics["questions"]]
    return "\n".join(
        [
            section(
                f"{parsed['business']['name']}, {basis['period_start']} to {basis['period_end']}", (), headline.items()
            ),
            section("Months", ("month", "coverage", *amounts, "nsf_count"), months),
            section("Positions", (*terms, "payment", "total_paid"), positions),
            section("Red flags", (), [[one["severity"], one["message"]] for one in analytics["red_flags"]]),
            section(f"Open questions: {len(questions)}", ("id", "question", "effect"), questions[:_LISTED]),
        ]
    )
