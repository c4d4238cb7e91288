"""Fills the {{names}} of a Word template with text, lists, tables and pictures, in the template's own styles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from io import BytesIO

from docx.document import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.shared import Emu
from docx.table import Table as WordTable
from docx.text.paragraph import Paragraph

NAME = re.compile(r"\{\{\s*(\w+)\s*\}\}")
FIGURE = re.compile(r"-?[$€£]?[\d,.]+%?|[A-Z]{3} [\d,.]+|unknown|-")
# XML has no place for these, and a bank's description may hold one.
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
WIDEST_COLUMN = 48


@dataclass
class Table:
    """Without headings, it is pairs of a label and a value."""

    headings: Sequence[str]
    rows: Sequence[Sequence[object]]


Content = str | list[str] | Table | BytesIO


def names_in(document: Document) -> set[str]:
    return {name for paragraph in paragraphs_of(document) for name in NAME.findall(paragraph.text)}


def fill(document: Document, contents: Mapping[str, Content]) -> None:
    """Anything but text needs a paragraph to itself. A paragraph that is left empty is removed."""
    for paragraph in [one for one in paragraphs_of(document) if NAME.search(one.text)]:
        alone = NAME.fullmatch(paragraph.text.strip())
        content = contents[alone[1]] if alone else NAME.sub(lambda name: str(contents[name[1]]), paragraph.text)
        if isinstance(content, Table):
            paragraph._p.addprevious(table_of(document, content)._tbl)
            set_text(paragraph, "")
        elif isinstance(content, BytesIO):
            set_text(paragraph, "")
            paragraph.add_run().add_picture(content, width=text_width(document))
        else:
            for line in filter(None, [content] if isinstance(content, str) else content):
                paragraph._p.addprevious(deepcopy(paragraph._p))
                set_text(Paragraph(paragraph._p.getprevious(), paragraph._parent), line)
            remove(paragraph)


def paragraphs_of(document: Document) -> Iterator[Paragraph]:
    for part in (document, *(edge for section in document.sections for edge in (section.header, section.footer))):
        yield from part.paragraphs
        cells = {cell._tc: cell for table in part.tables for row in table.rows for cell in row.cells}
        yield from (paragraph for cell in cells.values() for paragraph in cell.paragraphs)


def set_text(paragraph: Paragraph, text: str) -> None:
    """Word splits a name over several runs as it is typed, so the first run's look stands for all."""
    for index, run in enumerate(paragraph.runs):
        run.text = "" if index else CONTROL.sub(" ", text)


def remove(paragraph: Paragraph) -> None:
    parent = paragraph._p.getparent()
    # A cell or a header must keep one paragraph.
    if len(parent.findall(paragraph._p.tag)) > 1:
        parent.remove(paragraph._p)
    else:
        set_text(paragraph, "")


def text_width(document: Document) -> Emu:
    page = document.sections[0]
    return Emu(page.page_width - page.left_margin - page.right_margin)


def table_of(document: Document, content: Table) -> WordTable:
    rows = [[CONTROL.sub(" ", str(value)) for value in row] for row in content.rows]
    lines = [list(content.headings), *rows] if content.headings else rows
    styles = {style.name for style in document.styles}
    table = document.add_table(len(lines), len(lines[0]))
    table.style = next((name for name in ("Memo Table", "Table Grid") if name in styles), None)
    table.autofit = False
    weights = [min(WIDEST_COLUMN, 4 + max(len(line[at]) for line in lines)) for at in range(len(lines[0]))]
    weights = weights if content.headings else [1] * len(weights)
    for at, column in enumerate(table.columns):
        column.width = Emu(text_width(document) * weights[at] // sum(weights))
        of_figures = bool(content.headings) and all(FIGURE.fullmatch(row[at]) for row in rows)
        for index, cell in enumerate(column.cells):
            cell.width = column.width
            paragraph = cell.paragraphs[0]
            is_label = index == 0 if content.headings else at % 2 == 0
            style = "Table Label" if is_label else "Table Text"
            paragraph.style = style if style in styles else None
            paragraph.add_run(lines[index][at])
            paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if of_figures else None
            paragraph.paragraph_format.keep_with_next = index < len(lines) - 1
    if content.headings:
        table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))
    return table
