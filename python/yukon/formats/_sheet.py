"""A spreadsheet's rows as records: CSV with commas, semicolons or tabs."""

import csv
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from yukon._base.choices import AUTO_HOMES, variant_name
from yukon._base.errors import FileError, OptionError
from yukon._base.words import quoted

# The likelier to be inside a cell, the later.
DELIMITERS = "\t;,"
_BOARD_COLUMNS = ("position", "view", "board")
_READ_COLUMNS = ("deal", "variant", "auto_home", *_BOARD_COLUMNS)
# The first of these that a header has is the deal's column.
_DEAL_COLUMNS = (
    "deal",
    "deals",
    "deal_number",
    "deal_no",
    "deal_id",
    "game_number",
    "game_no",
    "seed",
    "number",
)
_NUMBER = re.compile(r"""(="|')?#?(ms|kpat:)? *[-+]?\d[-+.,\d\se]*L?"?""", re.IGNORECASE)
# A number as a spreadsheet may write it: as text, ="13" or '13, or as a decimal, 13.0.
_DRESSED_NUMBER = re.compile(r"""(?:="|')?(\d+)(?:[.,]00?)?"?""")
# About 52 short words that end in no digit. The engine says whether they are a pack.
_PACK = re.compile(r"""(?:[^\s,;]{1,7}(?<!\d)(?:[\s,;]+|$)){40,}""")
_DIGITS_KEPT = 15
_LONGEST_HEADER = 100_000
# Quick to fail on a row. A comment is no header, but a first column may be called "#".
_MAY_BE_A_HEADER = re.compile(
    r"(?!# *\w|\d).*(deal|game|seed|number|position|view|board|pack|deck)", re.I
)


class OpenQuoteError(FileError):
    """A quoted cell goes on past the end of the text."""


class Header(NamedTuple):
    names: list[str]
    delimiter: str

    def record(self, row: str) -> dict[str, str]:
        """The row's cells that are not empty, by the names of their columns."""
        if len(self.names) == 1 and not row.startswith('"'):
            return headless_record(row)
        cells = _cells(row, self.delimiter)
        if any(cells[len(self.names) :]):
            raise FileError("the row has more cells than the header: is a pair of quotes missing?")
        record: dict[str, str] = {}
        for name, cell in zip(self.names, cells, strict=False):
            if name == "game" and not _NUMBER.fullmatch(cell):  # some name a game, some number it
                name = "variant"
            elif name == "game" and "deal" not in self.names:
                name = "deal"
            if cell and record.setdefault(name, cell) != cell and name in _READ_COLUMNS:
                raise FileError(f"two columns give a different {name}")
        if "deal" in record:
            record["deal"] = _deal_in(record["deal"])
            _warn_if_rounded(record["deal"])
        elif not record.keys() & _BOARD_COLUMNS:
            raise FileError("the row has no deal number and no board")
        return record


def read_header(line: str) -> Header | None:
    """The header that `line` is, if it names a column of deals or boards."""
    if len(line) > _LONGEST_HEADER or not _MAY_BE_A_HEADER.match(line):
        return None
    for delimiter in DELIMITERS:
        with suppress(FileError):
            cells = _cells(line, delimiter)
            names = [re.sub(r"[\W_]+", "_", cell.lower()).strip("_") for cell in cells]
            names = ["position" if name in ("pack", "deck") else name for name in names]
            if deal := next((name for name in _DEAL_COLUMNS if name in names), None):
                names[names.index(deal)] = "deal"
            has_subject = {"deal", "game", *_BOARD_COLUMNS} & set(names)
            if has_subject and not any(map(_NUMBER.fullmatch, cells)):
                return Header(names, delimiter)
    return None


def headless_record(row: str) -> dict[str, str]:
    """A deal number, a one-line board or a pack. Further cells may name its rules, or be notes."""
    text = re.split(r"\s#(?!#)", row)[0].strip(f"{DELIMITERS} ")
    delimiter = next((it for it in DELIMITERS if it in text), ",")
    first, *others = [*filter(None, _cells(text, delimiter))] or [""]
    if "/" in text and not (text.startswith(('"', "#N/A", "#DIV")) or _NUMBER.fullmatch(first)):
        return {"position": text}
    # A pack is one cell, or a card in each. A number before it may be only the row's own.
    cards = " ".join(others if _NUMBER.fullmatch(first) else [first, *others])
    if first.count("/") > 1:
        record = {"position": first}
    elif pack := next(filter(_PACK.fullmatch, (first, *others, cards)), None):
        record = {"position": pack, "deal": _deal_in(first)}
    elif not _NUMBER.fullmatch(first) or not any(map(_NUMBER.fullmatch, others)):
        record = {"deal": _deal_in(first)}
    elif re.fullmatch(r"#?\d[\d, ]*", text):
        return {"deal": text}  # the commas may mark thousands
    else:
        raise FileError("several cells hold numbers: name one column 'deal' in a header row")
    for cell in others:
        if cell.lower() in AUTO_HOMES:
            record["auto_home"] = cell
        with suppress(OptionError):
            record["variant"] = variant_name(cell)
    return record


def only_record(text: str) -> dict[str, str] | None:
    """The record of a sheet with one row. None where `text` is no sheet of deals or boards."""
    first, _, body = text.lstrip().partition("\n")
    header = read_header(first)
    rows = _rows(body)
    if not (header and (row := next(rows, None))):
        return None
    try:
        record = header.record(row)
    except FileError:
        return None
    # A board's title may look like a header, but its first column is no record.
    has_board = any(len(re.findall("[/\n]", record.get(it, ""))) > 5 for it in _BOARD_COLUMNS)
    if not has_board and not _NUMBER.fullmatch(record.get("deal", "")):
        return None
    if next(rows, None):
        raise FileError("the sheet has several rows: use --batch")
    return record


def _rows(text: str) -> Iterator[str]:
    rows = re.finditer(r'(?:"[^"]*+"|[^\n])++', text)
    return (row[0] for row in rows if not is_empty(row[0]))


def is_empty(row: str) -> bool:
    return not row.replace('""', "").strip(f"{DELIMITERS} \xa0")


def _cells(row: str, delimiter: str) -> list[str]:
    try:
        [cells] = csv.reader([row], delimiter=delimiter, skipinitialspace=True, strict=True)
    except csv.Error as error:
        if "unexpected end" in str(error):
            raise OpenQuoteError("a quote is not closed") from None
        raise FileError(f"this is not a row of CSV: {error}") from None
    return [cell.strip() for cell in cells]


def _deal_in(cell: str) -> str:
    if is_formula_error(cell):
        raise FileError(f"{quoted(cell)} is a spreadsheet's error, not a deal number")
    dressed = _DRESSED_NUMBER.fullmatch(cell)
    return dressed[1] if dressed else cell


def is_formula_error(text: str) -> bool:
    """Whether `text` starts with one, such as #N/A or #VALUE!, which is no comment."""
    return bool(re.match(r"#(N/?[AVBD]|[^\Wa-z]+(/0)?[!?])\s*($|[,;\t])|Err:\d", text))


def _warn_if_rounded(number: str) -> None:
    if number.isdigit() and len(number) > _DIGITS_KEPT + 1 and not number[_DIGITS_KEPT:].strip("0"):
        warnings.warn(f"a spreadsheet may have rounded {number} to 15 digits", stacklevel=1)
