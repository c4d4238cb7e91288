"""Applies the server's changes to the portfolio file, and prints a seal by which a later change to it shows.

Each line after the first is a Book's id and its rows by table. A Book with no rows is removed.
"""

import json
import os
import sqlite3
import sys

# Nothing under /root/.cache is saved, so the file ends with its sandbox.
FOLDER = "/root/.cache/portfolio"
FILE = f"{FOLDER}/portfolio.sqlite"
CHANGES = f"{FOLDER}/changes.jsonl"
LINK = "/tmp/context/portfolio.sqlite"
NOT_AS_LEFT = 3


def seal() -> str | None:
    if not os.path.isfile(FILE) or os.path.realpath(LINK) != FILE:
        return None
    status = os.stat(FILE)
    return f"{status.st_ino} {status.st_size} {status.st_ctime_ns}"


def remove(path: str) -> None:
    if os.path.isdir(path) and not os.path.islink(path):
        import shutil  # Slow to import, and seldom needed.

        shutil.rmtree(path, ignore_errors=True)
    elif os.path.lexists(path):
        os.remove(path)


def create(columns: dict[str, list[str]]) -> None:
    remove(FILE)
    remove(LINK)
    os.makedirs(os.path.dirname(LINK), exist_ok=True)
    os.symlink(FILE, LINK)
    tables = (
        f"create table {name} ({', '.join(own)}); create index {name}_by_book on {name} ({own[0]});"
        for name, own in columns.items()
    )
    connect().executescript("".join(tables))


def connect() -> sqlite3.Connection:
    database = sqlite3.connect(FILE)
    database.executescript("pragma journal_mode = off; pragma synchronous = off; pragma secure_delete = on")
    return database


def main() -> None:
    with open(CHANGES, encoding="utf-8") as lines:
        request, *changes = map(json.loads, lines)
    os.remove(CHANGES)
    columns = request["columns"]
    if request["seal"] is None:
        create(columns)
    elif request["seal"] != seal():
        sys.exit(NOT_AS_LEFT)

    os.chmod(FILE, 0o644)
    with connect() as database:
        for name, own in columns.items():
            database.executemany(f"delete from {name} where {own[0]} = ?", ([book] for book, _ in changes))
            rows = ([book, *row] for book, tables in changes for row in tables.get(name, ()))
            database.executemany(f"insert into {name} values ({', '.join('?' * len(own))})", rows)
    database.close()
    os.chmod(FILE, 0o444)
    print(seal())


if __name__ == "__main__":
    main()
