"""A user's table, whatever file it came from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from baitlens.errors import Refusal

MOST_COLUMNS = 2_000
LONGEST_ROW = 8 * 2**20


def unreadable(message: str) -> Refusal:
    return Refusal("unreadable_file", message)


class Row(NamedTuple):
    cells: list[Any]
    fault: str | None = None
    record: dict[str, Any] | None = None  # of JSON Lines, where a missing key is not a null

    @property
    def is_empty(self) -> bool:
        return not self.fault and self.record is None and all(map(is_blank, self.cells))

    @property
    def characters(self) -> int:
        return sum(len(str(cell)) for cell in self.cells if cell is not None)


def is_blank(cell: object) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


@dataclass(frozen=True)
class Options:
    """What a user can say where the file itself does not."""

    column: str | None = None
    site: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    lines: bool = False
    records: bool = False  # JSON Lines, whatever the file is named


@dataclass
class Table:
    format: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]  # reads the file afresh, so that none of it is held
    length: int = 0
    characters: int = 0
    decimal_comma: bool = False
    from_spreadsheet: bool = False
    notes: list[str] = field(default_factory=list)
