"""Opens workbooks with openpyxl: `dump FILE...` prints their values, `edit FILE [CELL VALUE]...` changes rows."""

import json
import sys

import openpyxl  # type: ignore[import-untyped]


def dump(paths: list[str]) -> None:
    books = [openpyxl.load_workbook(path, data_only=True) for path in paths]
    print(json.dumps([{sheet.title: list(sheet.values) for sheet in book} for book in books], default=str))


def edit(path: str, changes: list[str]) -> None:
    """Saving also drops every cached result, so whatever opens the file next must calculate."""
    book = openpyxl.load_workbook(path)
    for cell, value in zip(changes[::2], changes[1::2], strict=True):
        book["Transactions"][cell] = value
    book.save(path)


if sys.argv[1] == "dump":
    dump(sys.argv[2:])
else:
    edit(sys.argv[2], sys.argv[3:])
