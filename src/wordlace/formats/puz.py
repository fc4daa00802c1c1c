""".puz, the Across Lite format that nearly every crossword app opens. puzpy packs the bytes."""

import re
import unicodedata

import puz

from wordlace.core.errors import InputError
from wordlace.core.rich_text import RichText, from_html_if_any
from wordlace.core.run import note
from wordlace.formats.solving_apps import (
    LONGEST_SIDE,
    crossword_of,
    damaged,
    grid_of,
    note_if_mirrored,
    numbered_clues,
    one_line,
    slots_of,
    unclued_words,
    unsupported,
)
from wordlace.letters import Alphabet, Letter
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import UNKNOWN, Puzzle

# Writing

MOST_REBUS_LETTERS = 100  # A rebus key has two digits.
_MOST_NAMED = 5


def to_puz(puzzle: Puzzle) -> bytes:
    grid, givens = puzzle.grid, set(puzzle.givens)
    if not kind_of(puzzle).boxed:
        raise InputError("A .puz file holds only crosswords. Save a word search as .ipuz.")
    if max(grid.width, grid.height) > LONGEST_SIDE:
        raise InputError(f"A .puz grid has at most {LONGEST_SIDE} cells a side. Use .ipuz.")
    note_if_mirrored(puzzle, ".puz")
    if any(isinstance(entry.clue, RichText) for entry in puzzle.entries):
        note("A .puz file holds no italics, bold or strike-out. Use .ipuz to keep them.")
    letters = [letter for row in grid.rows for letter in row]
    shown = [k for k in range(len(letters)) if divmod(k, grid.width) in givens]

    file = puz.Puzzle()
    file.width, file.height = grid.width, grid.height
    file.title, file.author, file.copyright = (
        plainly_typed(one_line(x or "")) for x in (puzzle.title, puzzle.author, puzzle.copyright)
    )
    file.clues = [
        plainly_typed(f"{clue.text} {clue.enumeration}").strip() for clue in numbered_clues(puzzle)
    ]
    told = [plainly_typed(one_line(line)) for line in (puzzle.instructions or "").splitlines()]
    file.notes = "\r\n".join([*told, *unclued_words(puzzle)])
    file.solution = "".join(_byte(letter) if letter else puz.BLACKSQUARE for letter in letters)
    fill = [puz.BLANKSQUARE if letter else puz.BLACKSQUARE for letter in letters]
    for k in shown:
        fill[k] = file.solution[k]
    file.fill = "".join(fill)
    file.markup().set_markup_squares(shown, puz.GridMarkup.Revealed)
    circled = [row * grid.width + column for row, column in puzzle.circles]
    file.markup().set_markup_squares(circled, puz.GridMarkup.Circled)
    _add_rebuses(file, letters, set(shown), puzzle.alphabet)
    _choose_version(file, letters)
    if not puzzle.has_solution:
        file.solution_state = puz.SolutionState.NotProvided
    return bytes(file.tobytes())


def _choose_version(file: puz.Puzzle, letters: list[Letter | None]) -> None:
    """Version 1.3 is Latin-1. Version 2.0 is UTF-8, which most apps read as if it were not."""
    texts = [*filter(None, letters), *file.clues, file.notes]
    texts += [file.title, file.author, file.copyright]
    causes = dict.fromkeys(beyond_latin1("".join(texts)))
    # A curly quote is left only beside a real cause, which is the one to name.
    if named := [x for x in causes if plainly_typed(x) == x] or list(causes):
        file.set_version("2.0")
        shown = " ".join(x if x.isprintable() else f"U+{ord(x):04X}" for x in named[:_MOST_NAMED])
        note(
            f"This .puz file needs version 2.0 to hold {shown}"
            f"{' and more' if named[_MOST_NAMED:] else ''}, and many apps garble that version. "
            "Use .ipuz, or write without such characters."
        )


def _add_rebuses(
    file: puz.Puzzle, letters: list[Letter | None], shown: set[int], alphabet: Alphabet
) -> None:
    """A cell holds one byte, so any other letter goes in the table meant for rebus squares."""
    special = {k: letter for k, letter in enumerate(letters) if letter and letter != _byte(letter)}
    distinct = list(dict.fromkeys(special.values()))
    if len(distinct) > MOST_REBUS_LETTERS:
        raise InputError(
            f"A .puz file holds at most {MOST_REBUS_LETTERS} letters beyond A to Z, and this grid "
            f"has {len(distinct)}. Use .ipuz."
        )
    if any(";" in letter for letter in distinct):
        raise InputError("A rebus square of a .puz file cannot hold a semicolon. Use .ipuz.")
    if single := [letter for letter in distinct if len(alphabet.letters(letter)) == 1]:
        note(f"In .puz, letters such as {single[0]} are rebus squares. In .ipuz they are letters.")
    for k, letter in special.items():
        file.rebus().add_rebus_squares(k, letter)
        if k in shown:
            file.rebus().set_rebus_fill(k, letter)


def _byte(letter: Letter) -> str:
    """What stands for a letter in the one-byte grid: itself, E for É, I for IJ, or else X."""
    first = unicodedata.normalize("NFKD", letter)[0].upper()
    return first if re.fullmatch("[A-Z0-9@#$%&+?]", first) else "X"


# Typographic text as a typewriter would have it, since version 1 holds only Latin-1

_BY_CHARACTER = {
    **dict.fromkeys("‘’‚‛′‵ʹʻʼ", "'"),
    **dict.fromkeys("“”„‟″‶ʺ〝〞", '"'),
    **dict.fromkeys("—―⸺⸻", "--"),
    **dict.fromkeys("•‣◦‧∙⋅", "·"),
    **dict.fromkeys("⁄∕", "/"),
    **dict.fromkeys("\ufe0e\ufe0f", ""),
    "−": "-", "⁃": "-", "‹": "<", "›": ">", "‽": "?!", "™": "(TM)", "№": "No.",
    "œ": "oe", "Œ": "OE",
}  # fmt: skip
_BY_CATEGORY = {"Pd": "-", "Zs": " ", "Zl": " ", "Zp": " ", "Cf": ""}
_BEYOND_LATIN1 = re.compile("[^\0-\xff]")


def plainly_typed(text: str) -> str:
    """The text with plain punctuation, if that brings it within Latin-1; otherwise as it is."""
    plain = _BEYOND_LATIN1.sub(lambda one: _plain(one[0]), unicodedata.normalize("NFC", text))
    return text if beyond_latin1(plain) else plain


def beyond_latin1(text: str) -> list[str]:
    return _BEYOND_LATIN1.findall(text)


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if character in _BY_CHARACTER:
        return _BY_CHARACTER[character]
    if category in _BY_CATEGORY:
        return _BY_CATEGORY[category]
    # Unicode's compatible forms are not safe for the rest: 10⁴ would become 104.
    if category[0] == "P" or "LIGATURE" in unicodedata.name(character, ""):
        return unicodedata.normalize("NFKC", character)
    return character


# Reading

_WINDOWS = {code: bytes([code]).decode("cp1252", "ignore") for code in range(0x80, 0xA0)}
_BLOCKS = (puz.BLACKSQUARE, puz.BLACKSQUARE2)  # A colon is a square outside the grid's outline.


def from_puz(data: bytes) -> Puzzle:
    file = _loaded(data)
    width, squares = file.width, _squares(file)
    givens = [divmod(k, width) for k in _givens(file)]
    grid = grid_of([squares[k * width : (k + 1) * width] for k in range(file.height)], givens)
    if len(slots := slots_of(grid)) != len(file.clues):
        raise unsupported(f"{len(file.clues)} clues for {len(slots)} words")
    marks = file.markup()
    if len(marks.markup) != len(squares):
        raise damaged("its table of circles does not fit its grid")

    def text(stored: str) -> str:
        return from_html_if_any(_as_written(stored, file))

    return crossword_of(
        grid,
        dict(zip(slots, map(text, file.clues), strict=True)),
        title=text(file.title),
        author=text(file.author),
        copyright=text(file.copyright),
        instructions=text(re.sub(r"(?i)<br ?/?>", "\n", file.notes)),
        circles=(divmod(k, width) for k in marks.get_markup_squares(puz.GridMarkup.Circled)),
        givens=givens,
    )


def _loaded(data: bytes) -> puz.Puzzle:
    try:
        file = puz.load(data)
    except (puz.PuzzleFormatError, ValueError):
        raise damaged("it is cut short, or does not match its checksums") from None
    if file.puzzletype == puz.PuzzleType.Diagramless:
        raise unsupported("a diagramless grid")
    if not len(file.solution) == len(file.fill) == file.width * file.height:
        raise damaged("its grid is not of the size that it states")
    return file


def _as_written(text: str, file: puz.Puzzle) -> str:
    """Version 1 is Latin-1 by name, but programs write UTF-8 and Windows-1252, even in one file."""
    try:
        return text.encode(file.encoding).decode()
    except UnicodeDecodeError:
        return text.translate(_WINDOWS)


def _squares(file: puz.Puzzle) -> list[str | None]:
    """The solution in reading order, with each rebus in place of the letter that stands for it."""
    if file.solution_state != puz.SolutionState.Unlocked:
        if file.solution_state != puz.SolutionState.NotProvided:
            note("its solution is locked (scrambled). To have a key, unlock it in a solving app.")
        givens = {k: file.fill[k] for k in _givens(file)}
        return [
            None if x in _BLOCKS else givens.get(k, UNKNOWN) for k, x in enumerate(file.solution)
        ]
    try:
        rebus = file.rebus()
        return [
            None if x in _BLOCKS else _as_written(rebus.get_rebus_solution(k) or x, file)
            for k, x in enumerate(file.solution)
        ]
    except (LookupError, ValueError):
        raise damaged("its table of rebus squares does not fit its grid") from None


def _givens(file: puz.Puzzle) -> list[int]:
    """The revealed squares, but not a solver's hints, which come with a clock or guesses."""
    revealed = file.markup().get_markup_squares(puz.GridMarkup.Revealed)
    filled = [k for k, x in enumerate(file.fill) if x not in (puz.BLANKSQUARE, *_BLOCKS)]
    is_fresh = revealed == filled and puz.Extensions.Timer not in file.extensions
    return filled if is_fresh and puz.BLANKSQUARE in file.fill else []
