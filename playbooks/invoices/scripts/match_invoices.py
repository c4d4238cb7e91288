"""Matches a list of invoices to the Book's deposits, and uses each deposit once."""

import argparse
import re
import sys
from collections.abc import Iterator
from itertools import combinations

import pandas as pd

from underwright import load_book
from underwright.report import percent, section

COLUMNS = ["invoice", "customer", "date", "amount"]
OUTPUT = "/tmp/invoice-matches.xlsx"
EARLIEST_DAYS, USUAL_DAYS, LATEST_DAYS = -5, 45, 120
LARGEST_FEE = 0.04
MOST_PAID_TOGETHER = 4
# Combinations grow fast, so only a customer's oldest open invoices are tried together.
MOST_TRIED_TOGETHER = 15
LISTED = 40
COMMON_WORDS = {"the", "and", "llc", "inc", "ltd", "corp", "company", "group", "services"}

# The invoices that one deposit pays, and how that is known.
Match = tuple[tuple[int, ...], int, str]


def read_invoices(path: str) -> pd.DataFrame:
    invoices = pd.read_csv(path, dtype=str).rename(columns=lambda name: name.strip().lower())
    if missing := [name for name in COLUMNS if name not in invoices]:
        sys.exit(f"{path} lacks these columns: {', '.join(missing)}.")
    dates = pd.to_datetime(invoices["date"].str.strip(), format="%Y-%m-%d", errors="coerce")
    amounts = pd.to_numeric(invoices["amount"].str.replace(r"[$\s]|,(?=\d{3})", "", regex=True), errors="coerce")
    if unread := [str(line + 2) for line in invoices.index[dates.isna() | ~(amounts > 0)]]:
        sys.exit(f"Each invoice needs a date as YYYY-MM-DD and an amount above zero. See lines {', '.join(unread)}.")
    read = (
        invoices[COLUMNS].fillna("").assign(date=dates, amount=amounts, cents=(amounts * 100).round().astype("int64"))
    )
    return read.sort_values("date", kind="stable")


def words_of(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{3,}", text.lower())) - COMMON_WORDS


def candidates(invoices: pd.DataFrame, deposits: pd.DataFrame, taken: set[int]) -> Iterator[Match]:
    """The surest kinds of match first, and within a kind the oldest invoices."""
    words = deposits["description"].map(words_of)

    def paying(group: pd.DataFrame, *, named: bool, fee: float = 0) -> pd.Index:
        total, customer = group["cents"].sum(), words_of(group["customer"].iloc[0])
        in_time = (deposits["date"] - group["date"].max()).dt.days.between(EARLIEST_DAYS, LATEST_DAYS)
        fitting = deposits.index[in_time & deposits["cents"].between(total * (1 - fee), total)]
        return fitting[[not named or 2 * len(customer & words[row]) > len(customer) for row in fitting]]

    def singly(how: str, *, named: bool, fee: float = 0) -> Iterator[Match]:
        for index in invoices.index.difference(taken, sort=False):
            yield from (((index,), row, how) for row in paying(invoices.loc[[index]], named=named, fee=fee))

    yield from singly("amount and name", named=True)
    amounts = set(deposits["cents"])
    for _, own in invoices.drop(list(taken)).groupby("customer"):
        cents = own["cents"].head(MOST_TRIED_TOGETHER).to_dict()
        groups = (group for size in range(2, MOST_PAID_TOGETHER + 1) for group in combinations(cents, size))
        for group in (group for group in groups if sum(cents[index] for index in group) in amounts):
            yield from ((group, row, "paid together") for row in paying(own.loc[list(group)], named=True))
    yield from singly("name, less a fee", named=True, fee=LARGEST_FEE)
    yield from singly("amount alone", named=False)


def match(invoices: pd.DataFrame, deposits: pd.DataFrame) -> pd.DataFrame:
    taken: set[int] = set()
    used: set[int] = set()
    found = {}
    for group, row, how in candidates(invoices, deposits, taken):
        if row in used or taken.intersection(group):
            continue
        used.add(row)
        taken.update(group)
        found.update({index: [how, *deposits.loc[row, ["id", "date", "amount"]]] for index in group})
    columns = ["match", "deposit_id", "paid_on", "deposit"]
    return invoices.join(pd.DataFrame.from_dict(found, orient="index", columns=columns))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("invoices", help=f"a CSV file with the columns {','.join(COLUMNS)}")
    book = load_book()
    matches = match(read_invoices(parser.parse_args().invoices), book.rows_in("true_revenue").query("cents > 0"))
    paid = matches["match"].notna()
    start, end = (pd.Timestamp(book.analytics["basis"][name]) for name in ("period_start", "period_end"))
    matches["match"] = matches["match"].astype(object).fillna("not found")
    matches.loc[~paid & (matches["date"] < start), "match"] = "not found, but older than the statements"
    matches.loc[~paid & (matches["date"] > end - pd.Timedelta(days=USUAL_DAYS)), "match"] = "not found, but recent"

    total = matches["cents"].sum()
    kinds = [
        [how, len(own), book.money(own["cents"].sum() / 100), percent(own["cents"].sum() / total)]
        for how, own in matches.groupby("match")
    ]
    print(
        section(
            f"{len(matches)} invoices for {book.money(total / 100)}", ("match", "invoices", "value", "share"), kinds
        )
    )
    if paid.any():
        value = matches.loc[paid, "cents"].sum()
        days = (pd.to_datetime(matches["paid_on"]) - matches["date"]).dt.days.median()
        print(f"Found: {book.money(value / 100)}, or {percent(value / total)}. Median days to pay: {days:g}.\n")
    listed = [
        [row.invoice, row.customer, f"{row.date:%Y-%m-%d}", book.money(row.amount), row.match, row.deposit_id]
        for row in matches.fillna({"deposit_id": "-"}).nlargest(LISTED, "cents").itertuples()
    ]
    print(section("The largest", (*COLUMNS, "match", "deposit"), listed))
    repeated = matches.loc[matches.duplicated(["invoice", "customer"]), "invoice"]
    print(section("Listed twice", (), [[number] for number in repeated]))
    save(matches.drop(columns="cents"))


def save(matches: pd.DataFrame) -> None:
    with pd.ExcelWriter(OUTPUT, engine="openpyxl") as writer:
        matches.to_excel(writer, sheet_name="Invoices", index=False, freeze_panes=(1, 0))
        sheet = writer.sheets["Invoices"]
        for column in sheet.columns:
            sheet.column_dimensions[column[0].column_letter].width = 22
            for cell in column:
                # A name that begins with = is still a name.
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
                cell.number_format = "yyyy-mm-dd" if cell.is_date else "#,##0.00"
    print(f"Written to {OUTPUT}")


if __name__ == "__main__":
    main()
