"""Each position's payment record, and the business before and after its funding."""

import argparse
import sys

import pandas as pd

from underwright import Book, load_book
from underwright.report import Record, money, percent, section

DAYS_A_MONTH = 30
# A shorter stretch says more about the day of the week than about the business.
FEWEST_DAYS = 14


def record_of(position: Record, others: list[Record]) -> dict[str, object]:
    def amount(value: float | None) -> str:
        return money(value, position["currency"])

    made, returned, missed = (
        position["payment_count"],
        position["returned_payment_count"],
        position["missed_payment_dates"],
    )
    balance, paid = position["estimated_balance"], position["total_paid"]
    due = made + returned + len(missed)
    since = [
        one["lender"] for one in others if one is not position and began(one) > began(position) and one["disbursements"]
    ]
    return {
        "funded": "; ".join(f"{amount(one['amount'])} on {one['date']}" for one in position["disbursements"])
        or "not in these statements",
        "terms": "; ".join(
            f"{amount(one['amount'])} {one['frequency']} from {one['first_date']}" for one in position["schedules"]
        ),
        "paid in these statements": f"{amount(paid)} in {made} payments",
        "returned": returned,
        "missed": len(missed),
        "paid of those due": percent(made / due if due else None),
        "estimated balance": f"{amount(balance)} ({position['estimate_basis']})",
        "estimated share repaid": percent(paid / (paid + balance) if balance else None),
        "funded by others since": ", ".join(since) or "nobody",
    }


def began(position: Record) -> str:
    return str(
        position["disbursements"][0]["date"] if position["disbursements"] else position["first_payment_date"] or ""
    )


def before_and_after(book: Book, funded_on: pd.Timestamp) -> list[list[object]]:
    days = book.daily_balances.dropna(subset="balance")
    rows: list[list[object]] = []
    for name, stretch in (("before", days[days["date"] < funded_on]), ("after", days[days["date"] >= funded_on])):
        if len(stretch) < FEWEST_DAYS:
            rows.append([name, len(stretch), "too few days to compare"])
            continue
        monthly = [
            abs(own.loc[own["date"].isin(stretch["date"]), "cents"].sum()) / 100 / len(stretch) * DAYS_A_MONTH
            for own in (book.rows_in("true_revenue"), book.rows_in("debt_payments"))
        ]
        rows.append(
            [
                name,
                len(stretch),
                *map(book.money, (*monthly, stretch["balance"].mean())),
                (stretch["balance"] < 0).sum(),
            ]
        )
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lender", default="", help="part of the lender's name; by default, every position")
    lender = parser.parse_args().lender
    book = load_book()
    positions = [one for one in book.parsed["positions"] if not one["excluded"]]
    chosen = [one for one in positions if lender.lower() in one["lender"].lower()]
    if lender and not chosen:
        sys.exit(f"No position is owed to {lender}. The lenders are: {', '.join(one['lender'] for one in positions)}.")
    if not chosen:
        print("These statements show no debt to renew.\n")

    for position in chosen:
        title = f"{position['lender']} ({position['id']}, {position['type']}, {position['status']})"
        print(section(title, (), record_of(position, positions).items()))
        if position["disbursements"]:
            headings = (
                "",
                "days",
                "revenue in 30 days",
                "debt payments in 30 days",
                "average balance",
                "days below zero",
            )
            print(section("Around its funding", headings, before_and_after(book, pd.Timestamp(began(position)))))
    earlier = [[flag["message"]] for flag in book.analytics["red_flags"] if flag["book_ids"]]
    print(section("Earlier Books of this merchant", (), earlier))


if __name__ == "__main__":
    main()
