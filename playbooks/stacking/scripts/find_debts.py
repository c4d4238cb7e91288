"""Known debts, and rows that look like debts but belong to none."""

import argparse
import re
from dataclasses import dataclass

import pandas as pd

from underwright import Book, load_book
from underwright.report import money, percent, section

# The usual gap in days that each rhythm allows, and its payments in a month.
RHYTHMS = (("daily", 0.5, 2, 21), ("weekly", 6, 8, 52 / 12), ("biweekly", 13, 15, 26 / 12), ("monthly", 28, 33, 1))
FEWEST_PAYMENTS = 3
# Subscriptions are steady too, but small.
SMALLEST_MONTHLY_COST = 200
# Funders advance about a month's revenue, and seldom less than a tenth of it.
SMALLEST_FUNDING_SHARE = 0.1
DAYS_TO_FIRST_PAYMENT = 10
NEVER_DEBT = ("nsf_fee", "overdraft_fee", "bank_fee", "returned_deposit", "tax")


@dataclass
class Stream:
    name: str
    rhythm: str
    monthly_cost: float
    rows: pd.DataFrame


def steady_streams(book: Book) -> list[Stream]:
    """Debits of one amount on a rhythm: to one party, or failing that to any."""
    rows = book.transactions
    debits = rows[
        rows["in_headline"] & (rows["cents"] < 0) & rows["position_id"].isna() & ~rows["tag"].isin(NEVER_DEBT)
    ]
    debits = debits.assign(party=debits["counterparty"].fillna(debits["description"].map(without_digits)))
    streams: list[Stream] = []
    for keys in (["party", "cents"], ["cents"]):
        found = [stream for _, group in debits.groupby(keys) if (stream := as_stream(group))]
        debits = debits.drop([index for stream in found for index in stream.rows.index])
        streams += found
    return sorted(streams, key=lambda stream: -stream.monthly_cost)


def without_digits(description: str) -> str:
    return " ".join(re.sub(r"\S*\d\S*", " ", description).split()) or description


def as_stream(rows: pd.DataFrame) -> Stream | None:
    if len(rows) < FEWEST_PAYMENTS:
        return None
    usual_gap = rows["date"].sort_values().diff().dt.days.median()
    for rhythm, shortest, longest, in_a_month in RHYTHMS:
        monthly_cost = -rows["amount"].iloc[0] * in_a_month
        if shortest <= usual_gap <= longest and monthly_cost >= SMALLEST_MONTHLY_COST:
            return Stream(" / ".join(rows["party"].unique()[:3]), rhythm, monthly_cost, rows)
    return None


def possible_funding(book: Book, streams: list[Stream]) -> list[list[object]]:
    rows = book.transactions
    smallest = (book.analytics["monthly_average"]["true_revenue"] or 0) * SMALLEST_FUNDING_SHARE
    deposits = rows[rows["in_headline"] & rows["position_id"].isna() & (rows["amount"] > smallest)]
    found: list[list[object]] = []
    for row in deposits[deposits["paired_with"].isna()].itertuples():
        followers = [
            one.name for one in streams if 0 <= (one.rows["date"].min() - row.date).days <= DAYS_TO_FIRST_PAYMENT
        ]
        is_round = row.cents % 10_000 == 0
        if followers or is_round:
            why = f"payments to {', '.join(followers)} begin just after" if followers else "a round amount"
            found.append([row.id, f"{row.date:%Y-%m-%d}", book.money(row.amount), row.description, row.tag, why])
    return found


def report(book: Book, streams: list[Stream]) -> None:
    debt, revenue = book.analytics["debt"], book.analytics["monthly_average"]["true_revenue"]
    terms = ("id", "lender", "type", "status", "frequency", "first_payment_date", "last_payment_date", "found_by")
    known = [
        [
            *(one[name] for name in terms),
            *(money(one[name], one["currency"]) for name in ("payment_amount", "monthly_payment")),
        ]
        for one in book.parsed["positions"]
        if not one["excluded"]
    ]
    print(section("Known positions", (*terms, "payment", "a month"), known))
    cost = f"{book.money(debt['monthly_payment'])} a month, {percent(debt['holdback'])} of revenue"
    print(f"Active positions: {debt['active_positions']}, costing {cost}.\n")

    suspects = [
        [
            *(one.name, one.rhythm, book.money(-one.rows["amount"].iloc[0]), len(one.rows)),
            *(f"{one.rows['date'].min():%Y-%m-%d}", f"{one.rows['date'].max():%Y-%m-%d}", book.money(one.monthly_cost)),
            percent(one.monthly_cost / revenue if revenue else None),
            *(one.rows[column].iloc[0] for column in ("tag", "category", "description", "id")),
        ]
        for one in streams
    ]
    headings = ("party", "rhythm", "payment", "count", "first", "last", "a month", "of revenue", "tag", "category")
    print(section("Steady debits in no position", (*headings, "first row", "its id"), suspects))
    funding = possible_funding(book, streams)
    print(section("Deposits that may be funding", ("id", "date", "amount", "description", "tag", "why"), funding))
    checks = [[one["result"], one["message"]] for one in book.analytics["cross_checks"] if "debt" in one["check"]]
    print(section("Against the other documents", (), checks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ids", metavar="NAME", help="print only the row ids of the suspects with this name")
    name = parser.parse_args().ids
    book = load_book()
    streams = steady_streams(book)
    if name:
        print(*(row for one in streams if name.lower() in one.name.lower() for row in one.rows["id"]))
    else:
        report(book, streams)


if __name__ == "__main__":
    main()
