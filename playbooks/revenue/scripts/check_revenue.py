"""From deposits to true revenue, and the deposits that deserve a second look."""

import pandas as pd

from underwright import Book, load_book
from underwright.report import count, percent, section

# Of a month's revenue. A smaller deposit cannot move a decision.
SMALLEST_SHARE = 0.02
TIMES_THE_USUAL = 5
DAYS_TO_GO_ROUND = 5
LISTED = 25


def doubts_about(book: Book) -> pd.DataFrame:
    """Deposits that count as revenue, each with the reasons to look again."""
    rows = book.transactions
    debits = rows[rows["in_headline"] & (rows["cents"] < 0) & (rows["tag"] != "returned_deposit")]
    revenue = book.rows_in("true_revenue").query("cents > 0")
    processors = {one["name"] for one in book.analytics["counterparties"] if one["is_processor"]}
    paid = set(debits["counterparty"].dropna()) - processors
    owners = [owner["name"].lower() for owner in book.parsed["owners"] if owner["name"]]
    usual = revenue["amount"].median()

    def reasons(row: pd.Series) -> str:
        days_apart = (debits.loc[debits["cents"] == -row["cents"], "date"] - row["date"]).dt.days.abs()
        tests = {
            "round": row["cents"] % 50_000 == 0,
            "far above the usual deposit": row["amount"] > usual * TIMES_THE_USUAL
            and row["counterparty"] not in processors,
            "the same amount went out within days": (days_apart <= DAYS_TO_GO_ROUND).any(),
            "the business also pays this party": row["counterparty"] in paid,
            "names an owner": any(owner in row["description"].lower() for owner in owners),
        }
        return ", ".join(reason for reason, holds in tests.items() if holds)

    smallest = (book.analytics["monthly_average"]["true_revenue"] or 0) * SMALLEST_SHARE
    large = revenue[revenue["amount"] >= smallest]
    doubted = large.assign(why=[reasons(row) for _, row in large.iterrows()])
    return doubted[doubted["why"] != ""].sort_values("amount", ascending=False)


def main() -> None:
    book = load_book()
    analytics, money = book.analytics, book.money
    credits = [
        one for one in analytics["tag_totals"] if one["direction"] == "credit" or one["tag"] == "returned_deposit"
    ]
    bridge = [[one["tag"], one["count"], money(one["total"])] for one in credits]
    print(section(f"Deposits of {money(analytics['total_deposits'])}, by tag", ("tag", "rows", "total"), bridge))
    low, high = (money(analytics["ranges"]["true_revenue"][end]) for end in ("low", "high"))
    print(f"True revenue: {money(analytics['true_revenue'])}. Open questions leave it between {low} and {high}.")
    print(f"A full month averages {money(analytics['monthly_average']['true_revenue'])}.")
    trend = analytics["revenue_trend"]
    print(
        f"Trend: {trend['direction']}. The last full month against those before: {percent(trend['latest_change'])}.\n"
    )

    months = [
        [
            one["month"],
            one["coverage"],
            money(one["true_revenue"]),
            money(one["total_deposits"]),
            count(one["revenue_deposit_count"]),
        ]
        for one in analytics["months"]
    ]
    print(section("Months", ("month", "coverage", "true revenue", "deposits", "revenue deposits"), months))
    largest = sorted(analytics["counterparties"], key=lambda one: -one["revenue"])[:8]
    payers = [
        [one["name"], money(one["revenue"]), percent(one["revenue_share"]), one["is_processor"]]
        for one in largest
        if one["revenue"] > 0
    ]
    print(section("Payers", ("name", "revenue", "share", "a processor"), payers))
    print(f"Deposits that name no payer: {percent(analytics['concentration']['unnamed_share'])} of revenue.\n")

    doubted = doubts_about(book)
    listed = [
        [row.id, f"{row.date:%Y-%m-%d}", money(row.amount), row.description, row.why]
        for row in doubted.head(LISTED).itertuples()
    ]
    print(section(f"Deposits to look at: {len(doubted)}", ("id", "date", "amount", "description", "why"), listed))
    full_months = [one for one in analytics["months"] if one["coverage"] == "full"]
    if len(doubted) > 0 and full_months:
        at_stake = doubted.loc[doubted["month"].isin([one["month"] for one in full_months]), "cents"].sum() / 100
        without = (sum(one["true_revenue"] for one in full_months) - at_stake) / len(full_months)
        print(
            f"They total {money(doubted['cents'].sum() / 100)}. Without them, a full month averages {money(without)}.\n"
        )
    checks = [one for one in analytics["cross_checks"] if "revenue" in one["check"] or "receipts" in one["check"]]
    print(section("Against the other documents", (), [[one["result"], one["message"]] for one in checks]))
    questions = [[one["id"], one["text"], money(one["effect"])] for one in analytics["questions"][:LISTED]]
    print(section("Open questions", ("id", "question", "effect"), questions))


if __name__ == "__main__":
    main()
