"""A playable page: one file that holds its markup, styles and script, and asks for nothing else.

A page made without a key is *sealed*: it keeps each answer as a salted SHA-256 hash. What the
solver is shown on finding one, such as a hidden word's text, is XORed with further hashes of that
answer, as in a cipher's counter mode. The scripts undo this.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from importlib.resources import files
from itertools import chain, product
from string import Template
from typing import Any, NamedTuple

from wcwidth import iter_graphemes

from wordlace.core.rich_text import rewritten, to_html
from wordlace.core.run import note, tick
from wordlace.letters import Cell
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.slots import is_across
from wordlace.render.layout import Draft, page_area, plain_plan
from wordlace.render.parts import GAP
from wordlace.render.sheet import Board, Item, Sheet, key_sheet, puzzle_sheet
from wordlace.render.style import PLAIN, Style
from wordlace.render.terminal import printable
from wordlace.render.translations import translation
from wordlace.render.typesetter import Estimator
from wordlace.render.web.progress_key import progress_key, version_key

_SCRIPTS = {
    "wordsearch": ("common", "progress", "zoom"),
    "crossword": ("common", "progress", "zoom", "spelling", "codeword", "clue-bar"),
}
_REVEALS = {"wordsearch": ("word", "all"), "crossword": ("letter", "word", "all")}
_SPOKEN = '<span class="spoken"></span>'


def html_text(puzzle: Puzzle, style: Style = PLAIN) -> str:
    sheet, key = puzzle_sheet(puzzle, style), key_sheet(puzzle, style)
    board, wording = sheet.board, translation(puzzle.alphabet.language)
    game, phrases = "crossword" if board.boxed else "wordsearch", wording.phrases
    coded = sheet.code_table is not None
    name = phrases["codeword" if coded else game]
    # It is a hash of the whole puzzle, so it gives no answer away, and no two puzzles share it.
    salt = progress_key(puzzle, board, clues=style.clues)
    sealer = Sealer(salt) if style.key is False else None
    data = game_data(puzzle, sheet, key, sealer)
    data |= {"key": salt, "version": version_key(style), "phrases": phrases}
    judges = ["seals", f"sealed-{game}"] if sealer else ["fills"] if board.boxed else []
    sizes, overleaf = _sizes(sheet, style)
    full = len(board.items()) == board.width * board.height
    return Template(_source("page.html")).substitute(
        language=_text(puzzle.alphabet.language or "en"),
        voice=f'lang="{wording.language}" dir="{wording.direction}"',
        direction="rtl" if board.right_to_left else "ltr",
        classes=game + _classes(coded=coded, overleaf=overleaf),
        title=_text(sheet.title or name),
        name_line=_name_line(sheet) if style.name_line else "",
        byline="".join(_optional("p", x) for x in (sheet.author, *sheet.instructions)),
        footer="".join(_optional("footer", x) for x in (*sheet.caption, sheet.copyright)),
        rows=board.height,
        columns=board.width,
        grid_label=f"{name}, {board.width} × {board.height}",
        grid_style="blocks" if board.blocks else "framed" if full and not board.boxed else "",
        grid="\n".join(_rows(puzzle, board, phrases)),
        caption=_caption(sheet.message_line, "" if sealer else key.message_line),
        buttons=_buttons(() if sealer else _REVEALS[game], phrases),
        help=(f"{phrases['help_codeword']} " if coded else "") + phrases[f"help_{game}"],
        unsaved=phrases["unsaved"],
        no_script=phrases["no_script"],
        cancel=phrases["cancel"],
        lists="\n".join([*_lists(puzzle, sheet), *_code_table(puzzle, sheet)]),
        puzzle=_script_safe(data),
        styles="\n".join([_source("page.css"), _source("print.css"), sizes]),
        script="\n".join(_source(f"{name}.js") for name in [*_SCRIPTS[game], *judges, game]),
    )


def _source(name: str) -> str:
    return (files("wordlace.render.web") / name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(printable(text))


def _classes(**conditions: object) -> str:
    return "".join(f" {name}" for name, holds in conditions.items() if holds)


def _optional(tag: str, text: str | None) -> str:
    return f'<{tag} dir="auto">{_text(text)}</{tag}>' if text else ""


def _name_line(sheet: Sheet) -> str:
    name, date = _text(sheet.labels.name), _text(sheet.labels.date)
    return f'<div class="name-line"><span>{name}</span><span>{date}</span></div>'


def _caption(blanks: str | None, answer: str | None) -> str:
    """The message's blanks and its answer share one place, and the styles show one of them."""
    captions = {"blanks": blanks, "answer": answer} if blanks else {}
    return "".join(f'<span class="{k}">{_text(x or "")}</span>' for k, x in captions.items())


def _buttons(reveals: tuple[str, ...], phrases: Mapping[str, str]) -> str:
    def button(name: str) -> str:
        question = phrases.get(f"ask_{name}")
        state = f' data-question="{_text(question)}"' if question else ""
        state += ' aria-disabled="true"' if name in ("undo", "redo") else ""
        return (
            f'<button type="button" id="{name.replace("_", "-")}"{state}>{phrases[name]}</button>'
        )

    groups = ["check", *(f"reveal_{x}" for x in reveals)], ["undo", "redo", "zoom", "restart"]
    return "\n".join(f"<span>{''.join(map(button, group))}</span>" for group in groups)


def _rows(puzzle: Puzzle, board: Board, phrases: Mapping[str, str]) -> Iterator[str]:
    capitals = "none" if puzzle.alphabet.match_case else "characters"
    typing = f'autocomplete="off" autocorrect="off" autocapitalize="{capitals}" spellcheck="false"'

    def cell(place: Cell, shown: str | None) -> str:
        if shown is None:
            return '<div role="gridcell"></div>'
        start = f'<div role="gridcell" data-cell="{index(board, place)}" class="cell'
        if not board.boxed:
            looks = _classes(wide=len(shown) > 1, smudged=not shown)
            return f'{start}{looks}" tabindex="-1">{_text(shown)}</div>'
        number = board.numbers.get(place)
        corner = f'<span class="number" aria-hidden="true">{number}</span>' if number else ""
        label = phrases["place"].format(place[0] + 1, place[1] + 1)
        # A given letter's field is not read-only, which would shut out a phone's keyboard.
        given = f' value="{_text(shown)}" aria-readonly="true"' if shown else ""
        looks = _classes(given=shown, circled=place in board.circles)
        return f'{start}{looks}">{corner}<input aria-label="{label}"{given} {typing}></div>'

    for r, row in enumerate(board.rows):
        tick()
        yield f'<div role="row">{"".join(cell((r, c), x) for c, x in enumerate(row))}</div>'


def _lists(puzzle: Puzzle, sheet: Sheet) -> Iterator[str]:
    """A line is done when its entry is, or, if it names a word, when that word is anywhere."""
    entries = {entry.cells: (k, entry) for k, entry in enumerate(page_order(puzzle))}

    def line(item: Item) -> str:
        tick()
        k, entry = entries[item.cells]
        text = f"<bdi>{to_html(rewritten(item.text, printable))}</bdi>{_SPOKEN}"
        if not sheet.board.boxed:
            return f'<li data-entry="{k}">{text}</li>'
        if not item.number:
            return f'<li data-word="{escape(" ".join(entry.letters))}">{text}</li>'
        return (
            f'<li data-entry="{k}"><button type="button"><b>{item.number}</b> {text}</button></li>'
        )

    for section in sheet.sections:
        heading = f"<h2>{_text(section.heading)}</h2>" if section.heading else ""
        clues = sheet.board.boxed and any(item.number for item in section.items)
        yield f"<section>{heading}" + ('<ol class="clues">' if clues else "<ul>")
        yield from map(line, section.items)
        yield "</ol></section>" if clues else "</ul></section>"
    if sheet.word_bank:
        yield f'<section class="bank"><h2>{_text(sheet.labels.words)}</h2><ul>'
        for word in sheet.word_bank:
            letters = escape(" ".join(puzzle.alphabet.spell(word)))
            yield f'<li data-word="{letters}"><bdi>{_text(word)}</bdi>{_SPOKEN}</li>'
        yield "</ul></section>"


def _code_table(puzzle: Puzzle, sheet: Sheet) -> Iterator[str]:
    """A codeword's box for each number, and its alphabet. The script fills in and crosses off."""
    if not (table := sheet.code_table):
        return
    yield '<section class="code"><ol>'
    for cell, shown in table.items():
        number, given = table.numbers[cell], ' class="given"' if shown else ""
        box = f'<span data-code="{number}"{given}>{_text(shown)}</span>'
        yield f"<li><small>{number}</small>{box}</li>"
    yield "</ol><ul>"
    for letter in sheet.letters:
        spelt = escape(puzzle.alphabet.letter(letter))
        yield f'<li data-letter="{spelt}"><bdi>{_text(letter)}</bdi>{_SPOKEN}</li>'
    yield "</ul></section>"


def _script_safe(data: Mapping[str, Any]) -> str:
    """JSON with no `<`, so that no text can end the element that holds it."""
    return json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")


def _sizes(sheet: Sheet, style: Style) -> tuple[str, bool]:
    """The CSS that the style sheets leave open, and whether printed lists run on to another page.

    The browser sets the text and gives the board what is left, which absorbs the plan's error.
    """
    area = page_area(style, Estimator())
    draft, board = Draft(sheet, area, name_line=bool(style.name_line)), sheet.board
    plan = plain_plan(draft)
    room = max(area.height - draft.header.height - GAP, area.height / 2)
    most = min(draft.look.largest_side, area.width / board.width, room / board.height)
    legible = style.smallest * (1.5 if board.numbers else 1.25)  # print.css shrinks text in less.
    if most < legible:
        note(
            f"A {board.width}x{board.height} grid does not fit on this paper with text of "
            f"{style.smallest} pt or more, so the web page prints it smaller."
        )
    least, spec = min(most, legible), plan.spec
    sizes = {
        "rows": board.height,
        "columns": board.width,
        "longest": max((len(x.text) for each in sheet.sections for x in each.items), default=0),
        "smallest": f"{style.smallest}pt",
        "print-size": f"{min(spec.size, area.sentence_size()):.2f}pt",
        "list-size": f"{spec.size}pt",
        "print-columns": spec.columns,
        "least-side": f"{least:.2f}pt",
        "most-side": f"{most:.2f}pt",
    }
    declarations = [f"--{name}: {size};" for name, size in sizes.items()]
    if draft.look.large_print:
        declarations.append(f"font-size: {style.smallest}pt;")
    rules = f":root {{ {' '.join(declarations)} }}\n"
    if style.page != PLAIN.page:  # The default paper is left to the printer's own choice.
        rules += f"@page {{ size: {style.page.width:.2f}pt {style.page.height:.2f}pt; }}\n"
    return rules, plan.overflows or plan.box.side * draft.drawer.down < least * board.height


# What the page's scripts need to know. A cell is known by its index in reading order.

_HASH_DIGITS = 16


class Sealer(NamedTuple):
    """A secret is some words and numbers, with no line break in any."""

    salt: str

    def hash(self, *secret: object) -> str:
        return self._digest("hash", *secret).hex()[:_HASH_DIGITS]

    def lock(self, value: object, *secret: object) -> str:
        text, size = json.dumps(value).encode(), hashlib.sha256().digest_size
        blocks = range(len(text) // size + 1)
        stream = b"".join(self._digest("lock", block, *secret) for block in blocks)
        return bytes(a ^ b for a, b in zip(text.ljust(len(stream)), stream, strict=True)).hex()

    def _digest(self, *parts: object) -> bytes:
        return hashlib.sha256("\n".join(map(str, [self.salt, *parts])).encode()).digest()


Data = dict[str, Any]

# Latin to Arabic, Georgian, and accented Latin and Greek: where one letter has several forms.
_KEYS = (range(0x41, 0x700), range(0x10D0, 0x1100), range(0x1E00, 0x2000))
_ONE_KEY_LETTERS = re.compile("[A-ZÀ-žΆ-ӿא-ي]*")


def game_data(puzzle: Puzzle, sheet: Sheet, key: Sheet, sealer: Sealer | None) -> Data:
    """With a sealer, it holds in clear only what the sheet shows."""
    board = sheet.board
    data: Data = {
        "rows": board.height,
        "columns": board.width,
        "rightToLeft": board.right_to_left,
        "sealed": bool(sealer),
    }
    if board.boxed:
        return data | _crossword(puzzle, sheet, sealer)
    return data | _word_search(puzzle, sheet, key, sealer)


def page_order(puzzle: Puzzle) -> list[Entry]:
    """A word search keeps the puzzle's order, which is that of its saved progress. In a crossword
    that order would tell which word goes where."""
    by_place = kind_of(puzzle).boxed
    return sorted(puzzle.entries, key=lambda entry: entry.cells if by_place else ())


def index(board: Board, cell: Cell) -> int:
    return cell[0] * board.width + cell[1]


def _indices(board: Board, cells: tuple[Cell, ...]) -> list[int]:
    return [index(board, cell) for cell in cells]


def _items(sheet: Sheet) -> dict[tuple[Cell, ...], Item]:
    return {item.cells: item for section in sheet.sections for item in section.items}


def _word_search(puzzle: Puzzle, sheet: Sheet, key: Sheet, sealer: Sealer | None) -> Data:
    board, items = sheet.board, _items(sheet)
    entries, every_end = list[Data](), list[int]()
    for k, entry in enumerate(page_order(puzzle)):
        tick()
        listed, cells = printable(items[entry.cells].text), _indices(board, entry.cells)
        answer = {
            "cells": cells,
            "text": listed or printable(entry.text),
            "word": " ".join(entry.letters),
        }
        if sealer:
            every_end += (ends := sorted([cells[0], cells[-1]]))
            letters = [key.board.rows[r][c] for r, c in entry.cells]
            answer = {
                "hash": sealer.hash(*ends),
                "spellingHash": sealer.hash("word", *letters),
                "locked": sealer.lock(answer | {"letters": letters}, k, *ends),
            }
        entries.append({"listed": listed} | answer)
    message = {"cells": _indices(board, puzzle.message_cells), "line": key.message_line}
    data: Data = {
        "letters": [
            letter or "" for row in (sheet if sealer else key).board.rows for letter in row
        ],
        "entries": entries,
        "messageCells": [] if sealer else message["cells"],
    }
    if sealer and key.message_line:
        message["line"] = printable(key.message_line)
        data["message"] = sealer.lock(message, "message", *every_end)
    return data


def _crossword(puzzle: Puzzle, sheet: Sheet, sealer: Sealer | None) -> Data:
    board, items = sheet.board, _items(sheet)
    letters = [letter or "" for row in puzzle.grid.rows for letter in row]
    givens = {index(board, cell) for cell, shown in board.items() if shown}
    slots = [_slot(sheet, entry, items.get(entry.cells)) for entry in page_order(puzzle)]
    every_cell = product(range(board.height), range(board.width))
    data: Data = {
        "letters": [x if k in givens or not sealer else "" for k, x in enumerate(letters)],
        "entries": slots,
        "givens": sorted(givens),
        "codes": [board.numbers.get(cell, 0) for cell in every_cell] if sheet.code_table else [],
        "spellings": _spellings(puzzle),
        "digraphs": puzzle.alphabet.all_digraphs,
        "signs": sorted({x for x in letters if re.fullmatch(r"[\W_]|ʼ", x)}),
        "oneKeyLetters": bool(_ONE_KEY_LETTERS.fullmatch("".join(letters))),
    }
    return data | _sealed_answers(puzzle, letters, slots, sealer) if sealer else data


def _slot(sheet: Sheet, entry: Entry, item: Item | None) -> Data:
    """An entry has a clue, or is listed as a word to fit in, or has neither, as in a codeword."""
    tick()
    across, labels = is_across(entry.cells), sheet.labels
    way = labels.across if across else labels.down
    label = f"{way}: {labels.length.format(len(entry.cells))}"
    if item and item.number:
        label = f"{item.number} {way}: {printable(item.text)}"
    clue = bool(item and item.number)
    return {
        "cells": _indices(sheet.board, entry.cells),
        "across": across,
        "clue": clue,
        "listed": bool(item) and not clue,
        "label": label,
    }


def _sealed_answers(puzzle: Puzzle, letters: list[str], slots: list[Data], sealer: Sealer) -> Data:
    """A listed word is free to go wherever it fits, but in a fill-in, which has one solution."""
    digraphs, has_one_solution = puzzle.alphabet.all_digraphs, not kind_of(puzzle).shows_clues
    rebuses = {k: x for k, x in enumerate(letters) if x not in digraphs and _is_several(x)}
    initials = [x[0] if k in rebuses else x for k, x in enumerate(letters)]
    free = [slot["cells"] for slot in slots if slot["listed"] and not has_one_solution]
    fixed = [slot["cells"] for slot in slots if not slot["listed"] or has_one_solution]
    if loose := {k for k, letter in enumerate(letters) if letter}.difference(*free, *fixed):
        fixed.append(sorted(loose))
    hashed = [{"cells": x, "hash": sealer.hash(*x, *(initials[k] for k in x))} for x in fixed]
    return {
        "answers": hashed + [{"cells": cells} for cells in free],
        "freeWords": sorted(" ".join(letters[k] for k in cells) for cells in free),
        # Each beginning of each, so that typing stays in the square.
        "rebuses": sorted(
            sealer.hash(k, x[:end]) for k, x in rebuses.items() for end in range(2, len(x) + 1)
        ),
    }


def _is_several(letter: str) -> bool:
    return len(letter) > 1 and len(list(iter_graphemes(letter))) > 1


def _spellings(puzzle: Puzzle) -> dict[str, str]:
    """The keys that give letters other than by upper case: Turkish i, or Á for A.

    They come by whole pages of Unicode, since the answers' own would tell which letters those use.
    """
    alphabet, used = puzzle.alphabet, set(str(puzzle.grid))
    own = "".join(entry.text + entry.word for entry in puzzle.entries)
    pages = {ord(x) & ~0xFF for x in own + own.lower() + own.upper()}
    spellings = {}
    for typed in map(chr, sorted({*chain(*_KEYS, *(range(x, x + 0x100) for x in pages))})):
        letters = whole if (whole := alphabet.letter(typed)) in used else alphabet.fold(typed)
        if letters != typed.upper():
            spellings[typed] = letters
    return spellings
