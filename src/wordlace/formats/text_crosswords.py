"""Crosswords that are typed as text: .xd, and the text format of Across Lite."""

import re
from collections.abc import Iterable, Mapping, Sequence

from wordlace.core.errors import InputError
from wordlace.core.messages import some_of
from wordlace.core.rich_text import from_html, from_html_if_any, to_html
from wordlace.core.run import note, tick
from wordlace.formats.solving_apps import (
    check_size,
    crossword_of,
    damaged,
    grid_of,
    slots_of,
    unsupported,
)
from wordlace.letters import Cell, Grid
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.slots import Slot, is_across, numbering, slot_name


def _grid(rows: Sequence[str], meanings: Mapping[str, str | None]) -> Grid:
    """A character is its cell's letter, unless it means a block or a rebus."""
    check_size(max(map(len, rows), default=0), len(rows))
    return grid_of([[meanings.get(x, x) for x in row] for row in rows])


def _small_letters(rows: Sequence[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x.islower()]


def _filled(lines: Iterable[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


# Across Lite's text format

_HEADING = re.compile(
    r"(?im)^[ \t]*<(TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>[ \t]*$"
)


def from_across_text(text: str) -> Puzzle:
    _, *parts = _HEADING.split(text)
    sections = dict(zip(map(str.upper, parts[::2]), parts[1::2], strict=True))
    rows, rebus = _filled(sections.get("GRID", "").split("\n")), sections.get("REBUS", "")
    rebuses = dict(re.findall(r"(?m)^[ \t]*(\S):([^:\s]+)", rebus))
    grid = _grid(rows, {".": None, ":": None} | rebuses)
    size = re.findall("[0-9]+", sections.get("SIZE", ""))
    if sorted(x.lstrip("0") for x in size) != sorted([str(grid.width), str(grid.height)]):
        raise damaged("its grid is not of the size that it states")
    slots = slots_of(grid)
    across, down = [x for x in slots if is_across(x)], [x for x in slots if not is_across(x)]
    return crossword_of(
        grid,
        _in_order(sections, "ACROSS", across) | _in_order(sections, "DOWN", down),
        title=sections.get("TITLE", ""),
        author=sections.get("AUTHOR", ""),
        copyright=sections.get("COPYRIGHT", ""),
        instructions=sections.get("NOTEPAD", ""),
        circles=[
            (r, c)
            for r, c in (_small_letters(rows) if re.search(r"(?i)\bMARK;", rebus) else ())
            if rows[r][c] not in rebuses
        ],
    )


def _in_order(sections: Mapping[str, str], heading: str, slots: list[Slot]) -> dict[Slot, str]:
    """The clues have no numbers, so one too few would put the rest in the wrong places."""
    clues = _filled(sections.get(heading, "").split("\n"))
    if clues and len(clues) != len(slots):
        cause = f"<{heading}> has {len(clues)} clues for {len(slots)} words"
        raise InputError(f"{cause}. Give each word one line.")
    return dict(zip(slots, map(from_html_if_any, clues), strict=False))


# .xd

_XD_CLUE = re.compile(r"([A-Z]?)([0-9]+)\.(.*)")
_XD_MARKUP = re.compile(r"\{([-/*_~^])((?:(?!\{).)*?)\1\}")
_XD_TAGS = {"/": "i", "*": "b", "_": "u", "-": "s", "~": "sub", "^": "sup"}


def from_xd(text: str) -> Puzzle:
    sections = _xd_sections(text)
    pairs = (line.partition(":") for line in sections.get("metadata", "").split("\n"))
    about = {key.strip().lower(): value.strip() for key, _, value in pairs}
    rows = _filled(sections.get("grid", "").split("\n"))
    # A full stop is an unsolved cell by the specification, but a block where nothing else is.
    blocks = "#_" if any("#" in row for row in rows) else "._"
    rebuses = dict(re.findall(r"(\S)=([^\s,]+)", about.get("rebus", "")))
    grid = _grid(rows, {".": ""} | dict.fromkeys(blocks) | rebuses)
    circles = _small_letters(rows) if "special" in about else _designed(sections.get("design", ""))
    if circles and about.get("special", "").lower() == "shaded":
        note("its shaded squares are shown as circles.")
    return crossword_of(
        grid,
        _xd_clues(_filled(sections.get("clues", "").split("\n")), slots_of(grid)),
        title=about.get("title", ""),
        author=about.get("author", ""),
        copyright=about.get("copyright", ""),
        instructions=sections.get("notes", about.get("notes", "")),
        circles=[(r, c) for r, c in circles if r < grid.height and c < grid.width],
    )


def _xd_sections(text: str) -> dict[str, str]:
    """They have headings such as `## Grid`, or else come in order, two blank lines apart."""
    _, *parts = re.split(r"(?m)^[ \t]*## +(\w+)[ \t]*$", text)
    if parts:
        return dict(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    blocks = re.split("\n{3,}", "\n".join(line.strip() for line in text.strip().split("\n")))
    blocks = blocks if ":" in blocks[0] else ["", *blocks]
    sections = dict(zip(("metadata", "grid", "clues"), blocks, strict=False))
    for block in blocks[3:]:
        name = "clues" if _XD_CLUE.match(block.lstrip()) and " ~ " in block else "notes"
        sections[name] = f"{sections.get(name, '')}\n{block}"
    return sections


def _designed(design: str) -> list[Cell]:
    """Puzzmo's files mark circles on a second grid, under a style sheet."""
    style, _, picture = design.rpartition("</style>")
    if "bar-" in style:
        raise unsupported("bars between squares")
    marks = re.findall(r"(\w) ?\{ ?background: ?circle", " ".join(style.split()))
    rows = _filled(picture.split("\n"))
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x in marks]


def _xd_clues(lines: Iterable[str], slots: list[Slot]) -> dict[Slot, str]:
    numbers = numbering(slots)
    named = {slot_name(slot, numbers): slot for slot in slots}
    clues = {}
    for line in lines:
        tick()
        if re.match(r"[A-Z][0-9]+ \^|<!--", line):  # A remark about a clue.
            continue
        if not (found := _XD_CLUE.fullmatch(line)):
            raise InputError(f"{some_of([line])} is not a clue. Write it as A1. Clue ~ ANSWER.")
        if found[1] not in ("A", "D"):
            raise unsupported("clues that are neither across nor down")
        if (name := f"{found[2]} {'Across' if found[1] == 'A' else 'Down'}") not in named:
            raise unsupported(f"a clue for {some_of([name])}, where no word starts")
        if named[name] in clues:
            raise unsupported(f"two clues for {name}")
        clues[named[name]] = _xd_text(f"{found[3]} ".rsplit(" ~ ", 1)[0].replace("\\", " "))
    return clues


def _xd_text(clue: str) -> str:
    """`{/Italic/}`, `{*bold*}` and so on, from the innermost outwards."""
    markup = to_html(clue)
    for _ in _XD_TAGS:
        markup = _XD_MARKUP.sub(lambda x: f"<{_XD_TAGS[x[1]]}>{x[2]}</{_XD_TAGS[x[1]]}>", markup)
    return from_html(markup)
