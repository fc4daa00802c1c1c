"""A class list: a pupil to a row, with a name and perhaps a level.

A school's export holds much that is private, and a name is printed on the sheet. So a column is
read only if its heading says that it has names, or if no other column could have them.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, Source, name_of, read_bytes
from wordlace.core.messages import some_of
from wordlace.core.run import about, note, tick
from wordlace.formats.delimited import Record, declared_delimiter, split_records
from wordlace.formats.list_rules import COMMENT, MARKER, without_markers
from wordlace.formats.tables import first_tab, lines_or_tabs
from wordlace.puzzles.building import LEVELS
from wordlace.puzzles.class_sets import MOST_COPIES, Pupil, as_pupil

LARGEST_LIST = 2 * 2**20  # Room for a hundred columns about each pupil.

_MOST_TITLES = 20
_WHOSE = r"(?:(?:pupil|student|child|learner)(?:s|'s|’s|ren)? ?)"
_FIRST = r"(?:(?:first|given|fore|christian) ?names?|first|prénom|vorname|voornaam)"
_LAST = r"(?:(?:last|family|sur) ?names?|last|apellidos?|nachname|achternaam|cognome)"
_WHOLE = r"(?:(?:full ?)?names?|nom|nombre|nome|naam)"
# Of several columns for one part of a name, that which the pupil goes by comes first.
_VERSIONS = ("(?:preferred|chosen) ", "", "(?:legal|official) ")
_LEVEL = r"(?:puzzle )?(?:level|difficulty)"
_TITLE = re.compile(
    rf"(?i):$|\b(class|year|grade|period|group|table|register|roster|(?-i:list)|{_WHOSE}list)\b"
    r"|^(boys|girls)$|^(teacher|tutor|room|school|subject|date|term|total)\b[\w ]*:"
)
_ANY_LEVEL = "|".join(LEVELS)
# Tom Hard is a name, but not Tom hard or Tom (Hard).
_LEVEL_AFTER_NAME = re.compile(rf"(.+?)(?: ?[-–—:=(] ?((?i:{_ANY_LEVEL}))\)?| ({_ANY_LEVEL}))")
# A date, an id, an address, cells that were not cut apart, a sentence, or no letter at all.
_NO_NAME = re.compile(r"\d{4}|\d[-/.]\d|[@;|:=]|,.*,|.{101}|^[\W\d]+$")
_REMARK = re.compile(r" [-–/] |—|[(\[][^()[\]]{3,}[])]$")
_LEVEL_HEADING = re.compile(rf"(?i)[#\[ ]*(?:level:? )?({_ANY_LEVEL})(?: group| level)?[]:]?")
_LEVEL_LINE = re.compile(rf"(?i)({_ANY_LEVEL})(?: group| level)?: +(\S.*)")  # Easy: Ann, Bo
_BETWEEN_NAMES = r",? (?:and|&) |[,;] "
_NUMBERED_LEVELS = dict(zip("123", LEVELS, strict=True))
# The rows that a gradebook adds, and what a school's records say of those who are not in the class.
_NO_PUPIL = re.compile(
    r"(?i)(max(imum)? )?points( possible)?|(due )?date|(class )?average|totals?"
    r"|student,? test|test student"
)
_PUPILS_ROLE = re.compile(r"(?i)student|pupil|learner|child|^$")
_GONE = re.compile(r"(?i)inactive|withdrawn|left|leaver|dropped|(tobe)?deleted")
_HEAD_IT = "Put a header above the pupils, such as 'Name' or 'Last name, First name'."


class _Columns(NamedTuple):
    names: list[list[int]]
    """For each part of a name, the columns that may hold it, best first."""
    level: int
    """-1 if there is none."""
    is_headed: bool


def read_pupils(path: Readable, encoding: str | None = None) -> list[Pupil]:
    """Read text, CSV or a workbook. Under a header, other columns are ignored."""
    with about(name := name_of(path)):
        if len(data := read_bytes(path)) > LARGEST_LIST:
            cause = f"this is over the limit of {LARGEST_LIST // 2**20} MiB for a class list."
            raise InputError(f"{cause} Keep only the names, of at most {MOST_COPIES:,} pupils.")
        rows, is_text = _rows(Source(name, data), encoding)
        rows = _without_level_headings(rows)
        rows, columns = _under_header(rows, is_text) or _without_header(rows)
        if not rows:
            raise InputError("there are no pupils. Give one name to a line.")
        named = _with_levels([(_name(row, columns), row.cell(columns.level)) for row in rows])
        return [_pupil(*pair, row.line, columns) for pair, row in zip(named, rows, strict=True)]


def _rows(source: Source, encoding: str | None) -> tuple[list[Record], bool]:
    lines, sheets = lines_or_tabs(source, encoding)
    if sheets:
        records, doubts = first_tab(sheets)
        for doubt in doubts:
            note(*doubt.parts)
    else:
        lines = [re.sub(r", ([JS]r\.?|I{2,3}|IV)\s*$", r" \1", line) for line in lines]
        if not any(x in line for line in lines for x in "\t;|,"):  # Spaces may align columns.
            lines = [re.sub(" {3,}", "\t", line.strip()) for line in lines]
        commonest = max("\t;|,", key=lambda x: sum(x in line for line in lines))
        typed = [line for line in lines if line.strip()]
        cells = re.split(_BETWEEN_NAMES, typed[0]) if len(typed) == 1 else []  # Ann, Bo and Cy
        if cells[2:] and not any("," in cell for cell in cells):
            lines = (
                lines
                if any(map(_is_no_name, cells)) or _name_columns([x.lower() for x in cells])
                else cells
            )
        records = split_records(lines, declared_delimiter(lines) or commonest)
    rows = list[Record]()
    for line, cells in records:
        tick()
        row = Record(line, [" ".join(x.replace("\0", " ").split()) for x in cells])
        text = " ".join(row.cells).strip()
        if text and (_LEVEL_HEADING.fullmatch(text) or not re.match(COMMENT, text)):
            rows.append(row)
        if len(rows) > MOST_COPIES + _MOST_TITLES:
            raise InputError(f"this list is over the limit of {MOST_COPIES:,} pupils. Split it.")
    return without_markers(rows, set()), not sheets


def _is_no_name(cell: str) -> bool:
    return bool(_NO_NAME.search(cell)) or cell.strip().lower() in LEVELS


def _without_level_headings(rows: list[Record]) -> list[Record]:
    """Names in a column under `Easy` get that level, in a cell of their own."""
    levels, found = list[str](), list[Record]()
    for row in rows:
        headings = [_LEVEL_HEADING.fullmatch(cell) for cell in row.cells]
        if group := _LEVEL_LINE.fullmatch(", ".join(filter(None, row.cells))):
            found += [Record(row.line, [x, group[1]]) for x in re.split(_BETWEEN_NAMES, group[2])]
        elif row.filled == sum(map(bool, headings)) and headings[0]:
            levels = [x[1] if x else "" for x in headings[: row.filled]]
        elif levels[1:] and not any(row.cells[len(levels) :]):
            found += [
                Record(row.line, [x, y]) for x, y in zip(row.cells, levels, strict=False) if x
            ]
        else:
            is_bare = levels and row.filled == 1 and not _TITLE.search(row.first)
            found.append(Record(row.line, [row.first, levels[0]]) if is_bare else row)
    if levels and not any(row.filled > 1 for row in found):
        raise InputError("there are levels here, but no names under them.", line=rows[-1].line)
    return found


def _under_header(rows: list[Record], is_text: bool) -> tuple[list[Record], _Columns] | None:
    """The pupils' rows and their columns, if a header names those. Above it are only titles."""
    # A title may look like a header too, as in `Name:, Mrs Patel`, but is narrower.
    for k, header in sorted(enumerate(rows[:_MOST_TITLES]), key=lambda x: -x[1].filled):
        headings = [" ".join(re.sub(r"[-_:*]|\(s\)", " ", x).lower().split()) for x in header.cells]
        if not (names := _name_columns(headings)):
            continue
        body = [row for row in rows[k + 1 :] if row.cells != header.cells]
        used = [column for part in names for column in part]
        # `Student` or `First` may be a fact about a pupil, in a row like those around it.
        is_repeated = any(row.cell(x) == header.cell(x) for row in body for x in used)
        is_amid = any(row.filled >= max(2, header.filled - 1) for row in rows[:k])
        if (is_repeated or is_amid) and not any("nam" in headings[x] for x in used):
            continue
        level = min(_headed(headings, _LEVEL), default=_level_column(body, used))
        # A stray comma could shift another cell into the names, or cut `Li, Bo` short.
        if is_text and (max(used) >= len(used) or len(header.cells) == 1):
            _check_widths(body, max(len(header.cells), level + 1))
        columns = _Columns(names, level, is_headed=True)
        return _only_pupils(body, headings, columns), columns
    return None


def _only_pupils(rows: list[Record], headings: list[str], columns: _Columns) -> list[Record]:
    """Leave out a gradebook's rows of points and dates, and staff, and those who have left."""
    roles = _headed(headings, r"(user |enroll?ment )?roles?|(user|enroll?ment|person) ?type")
    roles = [k for k in roles if any(x.cell(k) and _PUPILS_ROLE.search(x.cell(k)) for x in rows)]
    statuses = _headed(headings, r"(enroll?ment )?status")
    pupils, others = list[Record](), list[Record]()
    for row in rows:
        name = _name(row, columns)
        is_above = not (name or pupils or row.cell(columns.level)) and len(headings) > 2
        is_staff = not all(_PUPILS_ROLE.search(row.cell(k)) for k in roles)
        is_gone = any(_GONE.fullmatch(row.cell(k)) for k in statuses)
        is_other = is_above or is_staff or is_gone or _NO_PUPIL.fullmatch(name)
        (others if is_other else pupils).append(row)
    if names := list(filter(None, (_name(row, columns) for row in others))):
        note(f"skipped {some_of(names)}: not a pupil of the class.", line=others[0].line)
    return pupils


def _name_columns(headings: Sequence[str]) -> list[list[int]]:
    first, last, whole = (
        [k for x in _VERSIONS for k in _headed(headings, f"{_WHOSE}?{x}{part}")[:1]]
        for part in (_FIRST, _LAST, _WHOLE)
    )
    if first and last:
        return [first, last]
    if parts := sorted(filter(None, (whole, first, last))):
        return parts
    return [[k] for k in _headed(headings, _WHOSE)[:1]]  # Beside names, this would hold ids.


def _headed(headings: Sequence[str], pattern: str) -> list[int]:
    return [k for k, x in enumerate(headings) if x and re.fullmatch(pattern, x)]


def _check_widths(rows: list[Record], width: int) -> None:
    for row in rows:
        if any(row.cells[width:]):
            cause = "this row has more cells than the header, so its name cannot be told."
            raise InputError(
                f"{cause} Head each column, or quote a cell with a comma.", line=row.line
            )


def _without_header(rows: list[Record]) -> tuple[list[Record], _Columns]:
    rows = _without_titles(rows)
    level = _level_column(rows, [])
    if level < 0 and {row.cell(1) for row in rows} - {""} <= _NUMBERED_LEVELS.keys():
        level = 1
    lettered = set[int]()
    for row in rows:
        lettered |= {k for k, x in enumerate(row.cells) if k != level and any(map(str.isalpha, x))}
        if len(lettered) > 1:
            raise InputError(f"cannot tell which column has the names. {_HEAD_IT}", line=row.line)
    return rows, _Columns([[*lettered]], level, is_headed=False)


def _without_titles(rows: list[Record]) -> list[Record]:
    """`Class 4B` is no pupil. Where most rows are like it, the sheets are for groups."""
    titles = {row.line: row.first for row in rows if row.filled == 1 and _TITLE.search(row.first)}
    if not titles or 2 * len(titles) > len(rows):
        return rows
    note(f"skipped {some_of([*titles.values()])}: a heading, not a pupil.", line=min(titles))
    return [row for row in rows if row.line not in titles]


def _level_column(rows: list[Record], taken: Sequence[int]) -> int:
    """The last column in which at least half of the filled cells are levels, or else -1."""
    are_levels: dict[int, list[bool]] = {}
    for row in rows:
        for k, cell in enumerate(row.cells):
            if cell and k not in taken:
                are_levels.setdefault(k, []).append(cell.lower() in LEVELS)
    return max((k for k, x in are_levels.items() if 2 * sum(x) >= len(x)), default=-1)


def _name(row: Record, columns: _Columns) -> str:
    parts = (next(filter(None, map(row.cell, part)), "") for part in columns.names)
    name = " ".join(filter(None, parts))
    return name[marker.end() :] if (marker := re.match(MARKER, name)) else name


def _with_levels(pairs: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Take levels from the ends of names. `Tom Hard` is a name, unless others are like it."""
    ends = [name.rpartition(" ")[2] for name, level in pairs if " " in name and not level]
    ends = [x for x in ends if x.lower() in LEVELS or x in _NUMBERED_LEVELS]
    is_habit = any(x.lower() != "hard" and x[0].isupper() for x in ends)
    is_habit |= 2 * len(ends) > len(pairs) > 1 and not _TITLE.search(pairs[0][0])
    found = []
    for name, level in pairs:
        before, _, end = name.rpartition(" ")
        if not level and (both := _LEVEL_AFTER_NAME.fullmatch(name)):
            found.append((both[1], both[2] or both[3]))
        elif not level and is_habit and before and end in ends:
            found.append((before.rstrip(" -–:="), end))
        else:
            found.append((name, level))
    # One number for all may be the class's year, so it is left to be refused.
    if len(numbers := {level for _, level in found if level}) > 1 and numbers <= set("123"):
        note("read the levels 1, 2 and 3 as easy, medium and hard.")
        return [(name, _NUMBERED_LEVELS.get(level, "")) for name, level in found]
    return found


def _pupil(name: str, level: str, line: int, columns: _Columns) -> Pupil:
    if not name:
        raise InputError("this row has no name. Add one, or delete the row.", line=line)
    if _NO_NAME.search(name) or (_REMARK.search(name) and not columns.is_headed):
        cause = f"{some_of([name])} is not just a name, and would be printed on the sheet."
        way_out = "Leave only the name." if columns.is_headed else f"Delete the rest. {_HEAD_IT}"
        raise InputError(f"{cause} {way_out}", line=line)
    return as_pupil((name, level), line)
