"""book_data.json as DataFrames."""

from __future__ import annotations

import json
from functools import cached_property
from pathlib import Path

import pandas as pd

from underwright.financials import line_records, period_records
from underwright.report import Record, money, summary_of

BOOK_PATH = "/tmp/context/book_data.json"
DOCUMENTS_FOLDER = "/tmp/documents"
OPENED_BOOKS = "/tmp/books"

_ROW_METRICS = ("total_deposits", "total_withdrawals", "true_revenue", "debt_payments", "nsf_count", "overdraft_count")
_ROWS_NAMED = 3
# So that a Book without rows still has the columns that scripts filter by.
_TRANSACTION_COLUMNS = (
    *("id", "account_id", "statement_id", "date", "description", "amount", "tag", "tag_reason", "category"),
    *("counterparty", "position_id", "counts_in", "excluded"),
)


class Book:
    """`parsed` and `analytics` are the file's two dictionaries. The rest are DataFrames with real dates."""

    def __init__(self, data: Record, documents_folder: str = DOCUMENTS_FOLDER) -> None:
        self._documents_folder = documents_folder
        self.parsed: Record = data["parsed"]
        self.analytics: Record = data["analytics"]

    @cached_property
    def transactions(self) -> pd.DataFrame:
        """Every row, excluded ones and other currencies too. Adds month, cents, currency, in_headline and page."""
        rows = self.parsed["transactions"]
        frame = _frame(rows, _TRANSACTION_COLUMNS)
        currencies = {account["id"]: account["currency"] for account in self.parsed["accounts"]}
        headline_accounts = self.analytics["basis"]["account_ids"]
        return frame.astype({"amount": float, "excluded": bool}).assign(
            month=frame["date"].dt.strftime("%Y-%m"),
            cents=pd.Series([round(row["amount"] * 100) for row in rows], dtype="int64"),
            currency=frame["account_id"].map(currencies),
            in_headline=lambda table: table["account_id"].isin(headline_accounts) & ~table["excluded"],
            document_id=[row["source"].get("document_id") for row in rows],
            page=pd.array([row["source"].get("page") for row in rows], dtype="Int64"),
        )

    def summary(self) -> str:
        """The headline figures, months, positions, red flags and open questions, ready to print."""
        return summary_of(self.parsed, self.analytics)

    def money(self, amount: float | None) -> str:
        """As "$1,234.50", in the currency of the headline figures."""
        return money(amount, self.analytics["basis"]["currency"])

    def rows_in(self, metric: str) -> pd.DataFrame:
        """The transactions behind a headline figure, such as "true_revenue" or "debt_payments"."""
        if metric not in _ROW_METRICS:
            raise ValueError(f"{metric!r} does not rest on single rows. These do: {', '.join(_ROW_METRICS)}.")
        rows = self.transactions
        return rows.loc[pd.Series([metric in metrics for metrics in rows["counts_in"]], dtype=bool)]

    @cached_property
    def documents(self) -> pd.DataFrame:
        """Adds each file's path in the sandbox, and its risk of tampering."""
        risks = {found["document_id"]: found["risk"] for found in self.parsed["tampering"]}
        records = [
            {**document, "path": f"{self._documents_folder}/{document['name']}", "risk": risks.get(document["id"])}
            for document in self.parsed["documents"]
        ]
        return _frame(records, ("id", "name", "kind", "status", "path", "risk"))

    @cached_property
    def tampering_signals(self) -> pd.DataFrame:
        files = self.parsed["tampering"]
        records = [{"document_id": file["document_id"], **signal} for file in files for signal in file["signals"]]
        frame = _frame(records, ("document_id", "code", "severity", "message", "page", "box", "evidence"))
        return frame.astype({"page": "Int64"})

    @cached_property
    def red_flags(self) -> pd.DataFrame:
        """A flag can rest on hundreds of rows, so this counts them and names the first. `analytics` has them all."""
        records = [
            {
                **{key: value for key, value in flag.items() if key != "transaction_ids"},
                "transaction_count": len(flag["transaction_ids"]),
                "first_transaction_ids": flag["transaction_ids"][:_ROWS_NAMED],
            }
            for flag in self.analytics["red_flags"]
        ]
        return _frame(records, ("code", "severity", "title", "message", "transaction_count", "first_transaction_ids"))

    @cached_property
    def financials(self) -> pd.DataFrame:
        """One row for each period of each financial report, with its fields and ratios. A total is a period too."""
        columns = ("report_id", "kind", "period", "period_start", "period_end", "headline")
        return _frame(period_records(self.parsed, self.analytics), columns)

    @cached_property
    def report_lines(self) -> pd.DataFrame:
        """One row for each amount printed in a financial report. Add up only those whose role is "item"."""
        frame = _frame(line_records(self.parsed), ("report_id", "kind", "label", "role", "column", "amount", "page"))
        return frame.astype({"page": "Int64"})

    @cached_property
    def cross_checks(self) -> pd.DataFrame:
        return _frame(self.analytics["cross_checks"], ("check", "title", "result", "message", "values"))

    @cached_property
    def accounts(self) -> pd.DataFrame:
        return _frame(self.parsed["accounts"]).drop(columns="statements", errors="ignore")

    @cached_property
    def statements(self) -> pd.DataFrame:
        accounts = self.parsed["accounts"]
        return _frame([{"account_id": one["id"], **statement} for one in accounts for statement in one["statements"]])

    @cached_property
    def positions(self) -> pd.DataFrame:
        return _frame(self.parsed["positions"], ("id", "lender", "type", "status", "payment_amount", "total_paid"))

    @cached_property
    def returned_items(self) -> pd.DataFrame:
        return _frame(self.parsed["returned_items"], ("id", "account_id", "date", "description", "amount"))

    @cached_property
    def months(self) -> pd.DataFrame:
        return _frame(self.analytics["months"]).drop(columns="accounts", errors="ignore")

    @cached_property
    def daily_balances(self) -> pd.DataFrame:
        return _frame(self.analytics["daily_balances"], ("date", "balance"))

    @cached_property
    def counterparties(self) -> pd.DataFrame:
        return _frame(self.analytics["counterparties"], ("name", "total_in", "total_out", "revenue"))


def load_book(path: str = BOOK_PATH) -> Book:
    if not Path(path).exists():
        raise FileNotFoundError(f"There is no {path}: this chat has no Book.")
    beside = Path(path).with_name("documents")
    is_opened = Path(path).is_relative_to(OPENED_BOOKS)
    return Book(json.loads(Path(path).read_bytes()), str(beside) if is_opened else DOCUMENTS_FOLDER)


def _frame(records: list[Record], columns_when_empty: tuple[str, ...] = ()) -> pd.DataFrame:
    frame = pd.DataFrame(records) if records else pd.DataFrame(columns=list(columns_when_empty))
    for column in frame.columns:
        if column in ("date", "period_start", "period_end") or column.endswith("_date"):
            frame[column] = pd.to_datetime(frame[column], format="%Y-%m-%d")
    return frame
