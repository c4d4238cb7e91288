"""Gathers the signs of altered documents, and draws each one on its page."""

from pathlib import Path

import pdfplumber
from pdfplumber.utils.exceptions import PdfminerException

from underwright import Book, load_book
from underwright.report import Record, percent, section

PICTURES = Path("/tmp/fraud-review")
MOST_PICTURES = 8
# An invented ledger tends to hold sales and little else.
USUAL_COSTS = {
    "payroll": ("wages", "payroll_tax"),
    "tax": ("tax", "payroll_tax"),
    "rent": ("rent",),
    "utilities": ("utilities",),
    "insurance": ("insurance",),
}


def draw(book: Book, document: Record, signal: Record, number: int) -> str:
    if not signal["page"] or not signal["box"] or document["format"] != "pdf" or number > MOST_PICTURES:
        return "-"
    PICTURES.mkdir(exist_ok=True)
    path = PICTURES / f"sign-{number}.png"
    try:
        with pdfplumber.open(book.documents.set_index("id").loc[document["id"], "path"]) as pdf:
            pdf.pages[signal["page"] - 1].to_image(resolution=110).draw_rect(signal["box"]).save(path)
    except PdfminerException:
        return "not drawn: the file is locked or damaged"
    return str(path)


def main() -> None:
    book = load_book()
    parsed = book.parsed
    documents = {one["id"]: one for one in parsed["documents"]}
    files = [
        [one["document_id"], documents[one["document_id"]]["name"], one["risk"], ", ".join(one["unassessed"]) or "-"]
        for one in parsed["tampering"]
    ]
    print(section("Files", ("id", "name", "risk", "not checked"), files))

    found = [(documents[file["document_id"]], signal) for file in parsed["tampering"] for signal in file["signals"]]
    found.sort(key=lambda pair: ("high", "medium", "low").index(pair[1]["severity"]))
    signs = [
        [
            document["name"],
            *(signal[name] for name in ("page", "severity", "group", "message", "evidence")),
            draw(book, document, signal, number),
        ]
        for number, (document, signal) in enumerate(found, 1)
    ]
    print(section("Signs", ("file", "page", "severity", "kind", "finding", "evidence", "picture"), signs))

    statements = [statement for account in parsed["accounts"] for statement in account["statements"]]
    gaps = [[documents[one["document_id"]]["name"], gap["message"]] for one in statements for gap in one["gaps"]]
    print(section(f"Breaks in the arithmetic of {len(statements)} statements", (), gaps))
    print(section("Across files", (), [[one["message"]] for one in parsed["warnings"]]))
    checks = [[one["title"], one["message"]] for one in book.analytics["cross_checks"] if one["result"] == "differs"]
    print(section("Where the documents disagree", (), checks))
    earlier = [[one["name"], ", ".join(one["matched_on"])] for one in parsed["earlier_submissions"]]
    print(section("Earlier submissions", ("Book", "matched on"), earlier))

    deposits = book.rows_in("true_revenue").query("cents > 0")
    months = [
        [month, len(own), book.money(own["amount"].median()), percent((own["cents"] % 10_000 == 0).mean())]
        for month, own in deposits.groupby("month")
    ]
    print(section("Revenue deposits", ("month", "count", "median", "in round hundreds"), months))
    seen = set(book.transactions.query("cents < 0")["category"])
    absent = [[cost] for cost, categories in USUAL_COSTS.items() if seen.isdisjoint(categories)]
    print(section("Usual costs that no row is tagged as", (), absent))


if __name__ == "__main__":
    main()
