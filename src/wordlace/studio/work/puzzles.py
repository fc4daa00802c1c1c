"""A puzzle, a class set or a pack: choose its words, build it, draw it, and write it to a file.

A pack is one puzzle and some `others`, printed together with all their keys at the end.
"""

from dataclasses import replace
from typing import Literal

from wordlace.books.recipes import Recipe, make_puzzle, options_of
from wordlace.core.errors import CheckFailed, InputError
from wordlace.core.messages import some_of
from wordlace.core.options import settings_of
from wordlace.core.run import Run, about, note, tick
from wordlace.formats.option_files import READERS
from wordlace.formats.pupils import read_pupils
from wordlace.formats.puzzle_file import puzzle_document
from wordlace.formats.tables import lines_or_tabs
from wordlace.letters import Alphabet, Word
from wordlace.lexicon import MODEL_WRITTEN
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.builders import BUILDERS
from wordlace.puzzles.check import checked
from wordlace.puzzles.class_sets import ClassSet, Pupil, class_set
from wordlace.puzzles.kinds import kind_of
from wordlace.puzzles.puzzle import Puzzle
from wordlace.puzzles.suggestions import suggested_clues
from wordlace.puzzles.word_sources import ListOptions, choose_words
from wordlace.render.drawing import Page
from wordlace.render.printing import Pack, pack_of, worksheets
from wordlace.render.saving import FORMATS, to_bytes
from wordlace.render.style import Style
from wordlace.render.typesetter import Typesetter
from wordlace.studio import limits
from wordlace.studio.wire import (
    Document,
    Typed,
    Upload,
    download,
    format_of,
    keywords_for,
    pictures,
)

Side = Literal["puzzle", "answers", "all"]

_MOST_IN_A_PACK = 5


def choose(
    seed: int,
    topic: str | None = None,
    passage: Typed | None = None,
    language: str | None = None,
    young: bool = False,
) -> Document:
    """A page's worth of a topic's words, or a passage's key words."""
    text = None
    if passage:
        limits.check_list(source := passage.source("The passage"))
        with about(source.name):
            text = "\n".join(lines_or_tabs(source, None, language)[0])
    options = ListOptions(topic=topic, passage=text, language=language)
    words, title = choose_words((), options, seed, young=young)
    return {"words": list(words.values()), "title": title}


def add_clues(words: list[tuple[str, str | None]], language: str | None = None) -> list[Word]:
    """The same words, with a built-in clue for each that has none."""
    limits.check_count(len(words), limits.MOST_PLACED_WORDS, "words to clue", "Use fewer.")
    if not is_english(language):
        raise InputError("Clues are suggested in English only.")
    alphabet, answers, clued = Alphabet(language=language), [text for text, _ in words], []
    for text, clue in words:
        tick()
        clued.append(Word(text, clue or next(iter(suggested_clues(text, alphabet, answers)), None)))
    if clued != words:
        note(MODEL_WRITTEN)
    if bare := [word.text for word in clued if not word.clue]:
        note(f"There is no built-in clue for {some_of(bare)}. Type yours in the table.")
    return clued


def outline(file: Upload) -> object:
    """A word search's mask, in lines of text, from a picture."""
    return READERS["mask"](file.source(), None)


def build(entry: Document) -> Document:
    """The puzzle file that an entry of a manifest gives."""
    return puzzle_document(_puzzle(_recipe_of(entry)))


def draw(
    entry: Document,
    style: Document,
    show: Side,
    pupils: Typed | None = None,
    pupil: int = 0,
    others: list[Document] | None = None,
) -> Document:
    """The pages of its PDF. Unless all are asked for, a class set shows one pupil's page."""
    recipes, roll = _recipes(entry, others), _roll(pupils)
    pages, typesetter, first = _printed(recipes, style, show, roll, pupil)
    return {
        "pages": pictures(pages, typesetter),
        "pupils": roll,
        "size": f"{first.grid.width}x{first.grid.height}",
        "proved": not any(_fault_of(recipe.puzzle) for recipe in recipes),
    }


def export(
    entry: Document,
    style: Document,
    suffix: str,
    pupils: Typed | None = None,
    others: list[Document] | None = None,
    pupil: int | None = None,
) -> Document:
    """Of a class set, one `pupil` may be chosen, to have that puzzle alone."""
    recipes, roll = _recipes(entry, others), _roll(pupils)
    media_type = format_of(suffix, {".pdf": FORMATS[".pdf"]} if others else FORMATS).media_type
    if others:
        from wordlace.render.pdf import About, pdf_bytes

        pages, typesetter, first = _printed(recipes, style, "all", roll)
        return download(pdf_bytes(pages, typesetter, About(first.title)), media_type)
    puzzle = _puzzle(recipe := recipes[0])
    if suffix != ".json":
        _check_fit_to_hand_out(recipe.puzzle)
    if pupil is None:
        subject = _subject(recipe, puzzle, roll)
    elif isinstance(subject := _page_of(pupil, 1, recipe, puzzle, roll), ClassSet):
        subject = subject.handouts[0].puzzle
    data = to_bytes(subject, suffix, **_that_apply(style, puzzle, suffix))
    return download(data, media_type)


def _recipes(entry: Document, others: list[Document] | None) -> list[Recipe]:
    entries = [entry, *(others or ())]
    limits.check_count(len(entries), _MOST_IN_A_PACK, "puzzles in a pack", "Make a book.")
    return list(map(_recipe_of, entries))


def _recipe_of(entry: Document) -> Recipe:
    if len(recipes := limits.manifest_of({"puzzles": [entry]}).recipes) != 1:
        raise InputError(f"This makes {len(recipes)} puzzles. Put them in a book.")
    return recipes[0]


def _printed(
    recipes: list[Recipe], style: Document, show: Side, roll: list[Pupil], pupil: int = 0
) -> tuple[list[Page], Typesetter, Puzzle]:
    """The sheets and then the keys, what set their type, and the first puzzle on them."""
    sheets, keys, shown, typesetter = list[Page](), list[Page](), list[Puzzle](), None
    for recipe in recipes:
        puzzle = _puzzle(recipe)
        chosen = Style(**_that_apply(style, puzzle, ".pdf"))
        if not roll:  # A class set is saved with the classroom's look, whatever its kind.
            chosen = chosen.for_kind(kind_of(puzzle))
        if show == "answers":
            chosen = replace(chosen, key=True)
        if show == "all":
            _check_fit_to_hand_out(recipe.puzzle)
            subject = _subject(recipe, puzzle, roll)
        else:
            subject = _page_of(pupil, chosen.per_page, recipe, puzzle, roll)
        shown.append(subject.handouts[0].puzzle if isinstance(subject, ClassSet) else puzzle)
        pack = pack_of(subject, chosen)
        typesetter = typesetter or Typesetter(chosen.font, pack.sheets[0].language)
        own = worksheets(Pack(pack.sheets), chosen, typesetter)
        if show != "answers":
            sheets += own
        if show != "puzzle":
            keys += worksheets(pack, chosen, typesetter)[len(own) :]
    assert typesetter
    return sheets + keys, typesetter, shown[0]


def _page_of(
    pupil: int, per_page: int, recipe: Recipe, puzzle: Puzzle, roll: list[Pupil]
) -> Puzzle | ClassSet:
    """Those before the pupil are made too, since they settle the code and may take the grid."""
    start = max(0, min(pupil, len(roll) - 1)) // per_page * per_page
    with Run(on_note=lambda _: None):  # These notes were told when the puzzle was built.
        subject = _subject(recipe, puzzle, roll[: start + per_page])
    if isinstance(subject, ClassSet):
        return replace(subject, handouts=subject.handouts[start:])
    return subject


def _check_fit_to_hand_out(puzzle: Puzzle | None) -> None:
    """A constructor may break a crossword's rules on purpose, but nobody means a bad worksheet."""
    is_judged = puzzle and puzzle.kind in BUILDERS and puzzle.kind != "crossword"
    if is_judged and (fault := _fault_of(puzzle)):
        raise InputError(f"This puzzle fails its check. {fault} Shuffle it to make a sound one.")


def _puzzle(recipe: Recipe) -> Puzzle:
    limits.check_puzzle(puzzle := make_puzzle(recipe, seed=0))
    return puzzle


def _fault_of(puzzle: Puzzle | None) -> str | None:
    """A builder checks what it makes, but a puzzle that comes from the browser may be any."""
    try:
        if puzzle:
            checked(puzzle)
    except CheckFailed as error:
        return error.messages[0].text
    return None


def _that_apply(style: Document, puzzle: Puzzle, suffix: str) -> Document:
    """One form serves every kind and format, so an option that does nothing here is no slip."""
    settings, ignored = settings_of(Style), kind_of(puzzle).ignores
    given = keywords_for(Style, style).items()
    return {x: y for x, y in given if suffix in settings[x].formats and x not in ignored}


def _roll(pupils: Typed | None) -> list[Pupil]:
    roll = read_pupils(pupils.source("The names")) if pupils else []
    limits.check_count(len(roll), limits.MOST_PUPILS, "pupils in a set", "Split the class.")
    return roll


def _subject(recipe: Recipe, puzzle: Puzzle, roll: list[Pupil]) -> Puzzle | ClassSet:
    if not roll:
        return puzzle
    options: Document = options_of(recipe, None) | {
        "seed": puzzle.seed or 0,  # Every job must make the same set, with the same codes.
        "alphabet": puzzle.alphabet,
    }
    return class_set(recipe.words, kind=puzzle.kind, pupils=roll, **options)
