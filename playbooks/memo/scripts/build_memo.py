"""Writes a credit memo from the house template, the Book, the deal and the analyst's notes."""

import argparse
import json
import re
import sys
from pathlib import Path

import docx
from fill_template import Content, fill, names_in
from memo_contents import contents_of

from underwright import load_book
from underwright.book import BOOK_PATH

TEMPLATE = Path(__file__).parent.parent / "assets" / "template.docx"
DEAL_PATH = Path("/tmp/context/deal.json")
OUTPUT = "/tmp/credit-memo.docx"
AMOUNT = re.compile(r"[$€£]\d(?:[\d,]*\d)?(?:\.\d+)?")
WRITTEN = ("recommendation", "strengths", "risks", "conditions", "revenue", "liquidity", "debt")


def read_notes(path: str | None, computed: dict[str, Content]) -> dict[str, str | list[str]]:
    notes = json.loads(Path(path).read_bytes()) if path else {}
    for name, note in notes.items():
        if not all(isinstance(line, str) for line in (note if isinstance(note, list) else [note])):
            sys.exit(f"{name} must be a text or a list of texts.")
        if name in computed and name not in WRITTEN:
            sys.exit(f"{name} comes from the Book. You can write: {', '.join(WRITTEN)}.")
    return {name: note for name, note in notes.items() if note}


def has_unknown_amount(note: str | list[str]) -> bool:
    """One that is in neither the Book nor the deal, to the cent or the whole unit."""
    data = Path(BOOK_PATH).read_text() + DEAL_PATH.read_text()
    known = {
        round(float(number.replace(",", "")), digits)
        for number in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", data)
        for digits in (0, 2)
    }
    stated = AMOUNT.findall(json.dumps(note, ensure_ascii=False))
    return any(float(amount[1:].replace(",", "")) not in known for amount in stated)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", nargs="?", help="a JSON file of the parts that the analyst wrote")
    parser.add_argument("--template", default=str(TEMPLATE))
    parser.add_argument("--out", default=OUTPUT)
    arguments = parser.parse_args()
    book = load_book()
    if not book.analytics["months"]:
        sys.exit("The Book has no bank statements, so there is nothing to write a memo on.")

    computed = contents_of(book, json.loads(DEAL_PATH.read_bytes()))
    notes = read_notes(arguments.notes, computed)
    contents: dict[str, Content] = {**computed, **notes}
    document = docx.Document(arguments.template)
    if missing := sorted(names_in(document) - contents.keys()):
        sys.exit(f"The template also needs these keys in your JSON: {', '.join(missing)}.")
    fill(document, contents)
    document.core_properties.title = f"Credit memo: {contents['business']}"[:255]
    document.save(arguments.out)

    print(f"Written to {arguments.out}")
    # Not the amounts themselves: once printed, they would count as traced.
    if unsure := [name for name, note in notes.items() if has_unknown_amount(note)]:
        print(
            f"An amount is in neither the Book nor the deal, so make sure that you computed it, in: {', '.join(unsure)}"
        )


if __name__ == "__main__":
    main()
