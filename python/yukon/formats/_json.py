"""JSON, and the board in a record that a command or another program wrote."""

import json
import re
from collections.abc import Mapping
from typing import Any

from yukon._base.choices import variant_name
from yukon._base.errors import BoardError, FileError, OptionError
from yukon._core import Options, View
from yukon._game.source import Source, dealt, numbered_deal

# A title in brackets, such as [My game], is no JSON. Nor is a row of face-down cards, [] [].
_START = re.compile(r'\s*(\{\s*["}]|\[\s*(["{]|\]\s*\Z|\[\s*(["\[\]]|null)))')
_NO_BOARD = 'the JSON has no board under "position" or "columns", and no "deal"'


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_json(text: str, *, with_line: bool = True) -> object:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        several = error.msg == "Extra data"
        cause = (
            "expected one JSON record only: for several, use --batch"
            if several
            else f"bad JSON: {error.msg.lower()}"
        )
        raise FileError(f"line {error.lineno}: {cause}" if with_line else cause) from None
    except (RecursionError, ValueError):
        raise FileError("bad JSON: it is nested too deeply, or a number is too long") from None


def read_json_board(text: str, variant: str | None) -> Source | View:
    """A record, or else a bare list: of seven columns, or of a pack's cards."""
    match read_json(text):
        case dict(record):
            return read_record(record, variant)
        case [dict(record)]:
            return read_record(record, variant)
        case [dict(), *_]:
            raise FileError("the JSON holds several records: use --batch, with one on each line")
        case [list(), *_] as columns:
            return read_record({"columns": columns}, variant)
        case [str(), *_] as items:
            return read_record({"position": "\n".join(map(str, items))}, variant)
    raise FileError(_NO_BOARD)


def read_record(record: Mapping[str, Any], variant: str | None) -> Source | View:
    """The cards of a JSON record or a CSV row: a view, where some are unknown.

    They come from "position", "view" or "board", else from "columns", else from "deal". The
    record's "variant" must agree with `variant`. An empty value counts as none.
    """
    fields = _filled(record)
    if "variant" in fields:
        own = variant_name(fields["variant"])
        if variant is not None and variant_name(variant) != own:
            raise OptionError(f"the record's variant is {own}, but {variant} was asked for")
        variant = own
    setting = setting_of(fields)
    if (view := _view(fields, variant)) is None:
        if "deal" not in fields:
            raise FileError(_NO_BOARD)
        return dealt(fields["deal"], variant)._replace(auto_home=setting)
    if view.unseen:
        return view
    position = view.sample()
    name, opening = numbered_deal(fields.get("deal", ""), position.variant)
    why = "a record holds only the cards as they lie"
    return Source(position, name if opening == position else None, setting, no_history=why)


def setting_of(record: Mapping[str, Any]) -> str | None:
    """The record's auto-home setting, if it has one."""
    setting = _filled(record).get("auto_home")
    return None if setting is None else Options(setting, None, None, None, False).auto_home


def _filled(record: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that have a value, under the usual spelling of their keys."""
    filled = ((key, value) for key, value in record.items() if value not in (None, ""))
    return {str(key).strip().lower().replace("-", "_"): value for key, value in filled}


def _view(fields: Mapping[str, Any], variant: str | None) -> View | None:
    boards = (fields.get(key) for key in ("position", "view", "board"))
    text = next((board for board in boards if isinstance(board, str)), None)
    if text is None:
        return _view_of_columns(fields, variant) if "columns" in fields else None
    view = View.parse(text, variant=variant)
    if isinstance(fields.get("columns"), list) and "face_down" in fields:
        parts = {"foundations": view.foundations, "stock": view.stock, **fields}
        if _view_of_columns(parts, view.variant) != view:
            raise BoardError('the record\'s "columns" are not those of its board: keep only one')
    return view


def _view_of_columns(fields: Mapping[str, Any], variant: str | None) -> View:
    """With no "face_down", the columns are read as a typed board's are."""
    columns, foundations, stock = map(fields.get, ("columns", "foundations", "stock"))
    if "face_down" in fields:
        return View.from_columns(
            fields["columns"],
            face_down=fields["face_down"],
            variant=variant or "yukon",
            foundations=foundations,
            stock=stock,
        )
    if not isinstance(columns, list):
        raise BoardError('"columns" must be a list of seven lists of cards')
    lines = [f"Column {number}: {_words(pile)}" for number, pile in enumerate(columns, 1)]
    lines += [f"Foundations: {_words(foundations)}", f"Stock: {_words(stock)}"]
    return View.parse(" / ".join(lines), variant=variant)


def _words(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{suit}-{height}" for suit, height in value.items())
    if isinstance(value, list):
        return " ".join("XX" if card is None else str(card) for card in value)
    return "" if value is None else str(value)
