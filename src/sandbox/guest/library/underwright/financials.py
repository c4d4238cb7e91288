"""Financial reports as flat records, one for each row of a DataFrame."""

from __future__ import annotations

from underwright.report import Record


def period_records(parsed: Record, analytics: Record) -> list[Record]:
    ratios = {(each["report_id"], each["period"]): each for each in analytics.get("financial_ratios", [])}
    return [
        {
            "report_id": report["id"],
            "kind": report["kind"],
            "period": period["label"],
            "period_start": period["start"],
            "period_end": period["end"],
            "headline": period["headline"],
            "has_doubts": bool(report["doubts"]),
            **period["fields"],
            **ratios.get((report["id"], period["label"]), {}),
        }
        for report in parsed.get("financial_reports", [])
        for period in report["periods"]
    ]


def line_records(parsed: Record) -> list[Record]:
    return [
        {
            "report_id": report["id"],
            "kind": report["kind"],
            "line": index,
            "label": line["label"],
            "role": line["role"],
            "column": value["column"],
            "amount": value["amount"],
            "frequency": line.get("frequency"),
            "document_id": report["document_id"],
            "page": value["source"].get("page"),
        }
        for report in parsed.get("financial_reports", [])
        for index, line in enumerate(report["lines"])
        for value in line["values"]
    ]
