"""A newspaper crossword, on a designed grid or on a constructor's own pattern."""

from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, replace
from random import Random
from typing import TYPE_CHECKING, get_args

from wordlace.core.errors import Impossible, InputError
from wordlace.core.messages import Fix, some_of
from wordlace.core.options import keywords, option
from wordlace.core.run import Run, note
from wordlace.letters import Grid, Letters, cell_name, spell_words
from wordlace.letters.alphabet import choose_alphabet
from wordlace.letters.grid import Rows, alphabet_for
from wordlace.letters.word import Words
from wordlace.lexicon.headwords import is_english
from wordlace.puzzles.building import Size, SizeLike, choose_seed, parse_size
from wordlace.puzzles.check import checked
from wordlace.puzzles.checkers.grid_styles import GridStyle, broken_rules
from wordlace.puzzles.clues import ClueSheet, with_clues
from wordlace.puzzles.design.brief import (
    LARGEST,
    Brief,
    SignedOptions,
    Symmetry,
    Themes,
    agrees,
    check_lengths,
    check_partners,
    no_grid,
    note_disorder,
    signed,
    spoken,
)
from wordlace.puzzles.fill.pattern import Pattern, Score
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.suggestions import with_suggested_clues
from wordlace.puzzles.word_sources import ListOptions, choose_words

SMALLEST, USUAL = 5, Size(15, 15)


@dataclass(frozen=True, kw_only=True)
class CrosswordOptions(SignedOptions, ListOptions):
    size: SizeLike | None = option(
        None,
        f"The grid's sides, each from {SMALLEST} to {LARGEST}; 15 by default.",
        "N|WIDTHxHEIGHT",
        parse=parse_size,
    )
    style: GridStyle | None = option(
        None,
        "american, the default, crosses every letter; british crosses about half.",
        usual="american",
    )
    symmetry: Symmetry | None = option(
        None,
        "half-turn, the default, needs themes in pairs; mirror, from left to right, does not.",
        usual="half-turn",
    )
    max_words: int | None = option(
        None, "Have at most this many entries: 72 makes a themeless 15x15.", "N", least=1
    )
    max_blocks: int | None = option(
        None, "Have at most this many blocks; 44 by default in an American 15x15.", "N"
    )
    leave_out: bool = option(False, "Use as many of the words as fit, and list the rest.")
    fill_in: bool = option(False, "List the words by length in place of clues; one solution.")
    pattern: Grid | str | Rows | None = option(
        None, "Keep these blocks (#), empty cells (.) and letters.", "FILE", reads="pattern"
    )
    clue_list: Words | None = option(
        None,
        "Take clues from a list. A crossword's own clue sheet keeps its grid too.",
        "FILE",
        reads="clues",
    )
    suggest_clues: bool | None = option(
        None,
        "Give a built-in clue to each entry without one. On with the built-in English words.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        size = parse_size(self.size) or USUAL
        is_usual = isinstance(size, Size) and min(size) >= SMALLEST and max(size) <= LARGEST
        if not is_usual and self.pattern is None:  # A pattern may have any size.
            cause = f"A crossword's sides are from {SMALLEST} to {LARGEST}, so it cannot be {size}."
            raise InputError(f"{cause} Change ", Fix("size"), ".")

    @property
    def is_optional(self) -> bool:
        """Whether words may be left out."""
        return self.leave_out or bool(self.topic) or self.passage is not None


if TYPE_CHECKING:
    from wordlace.puzzles.fill.dictionary import Dictionary
    from wordlace.puzzles.fill.vocabulary import Vocabulary


@keywords(CrosswordOptions)
def crossword(themes: Words = (), options: CrosswordOptions = CrosswordOptions()) -> Puzzle:
    """Place the themes symmetrically, design the blocks, and fill the grid.

    `themes` holds strings or `(word, clue)` pairs, or maps words to clues. Raises `Impossible` when
    they cannot pair up or fit, and `GaveUp` when no grid was found for them.
    """
    from wordlace.puzzles.fill.vocabulary import vocabulary

    run, seed = Run(options.timeout), choose_seed(options.seed)
    if options.pattern is None:
        alphabet = choose_alphabet(options.language, options.alphabet)
    else:
        alphabet = alphabet_for(options.pattern, options.language, options.alphabet)
    if options.is_optional and (themes or options.topic or options.passage is not None):
        spelled, title = choose_words(themes, options, seed, whole=True)
        options = replace(options, title=title)
    else:
        spelled = spell_words(themes, alphabet)
        if spelled and options.pick:
            note("Every theme is used. ", Fix("pick"), " needs ", Fix("leave_out", True), ".")
    with run:
        avoided = spell_words(options.avoid, alphabet, quiet=True)
        floor, more = options.min_score, options.more_words
        usable = vocabulary(options.words, alphabet, floor, avoided.values(), more=more)
        if grid := _grid_of_clue_sheet(spelled, avoided, usable.dictionary, options):
            options = replace(options, pattern=grid)
        make = _designed if options.pattern is None else _patterned
        pattern, style, fill = make(spelled, usable, options, Random(seed))
        puzzle = signed("crossword", pattern, fill or [], spelled, usable, options)
        puzzle = replace(puzzle, seed=None if fill is None else seed, style=style)
        if options.leave_out and not options.topic:
            puzzle = _with_left_out(puzzle, spelled)
        if options.fill_in:
            return checked(_as_fill_in(puzzle, seed))
    if options.clue_list is not None:
        puzzle = with_clues(puzzle, options.clue_list)
    is_from_lexicon = options.words is None and is_english(alphabet.language)
    if is_from_lexicon if options.suggest_clues is None else options.suggest_clues:
        puzzle = with_suggested_clues(puzzle)
    return checked(puzzle)


def _with_left_out(puzzle: Puzzle, words: Themes) -> Puzzle:
    used = {entry.letters for entry in puzzle.entries}
    if left_out := tuple(word.text for letters, word in words.items() if letters not in used):
        note(f"Left out {len(left_out)} of the {len(words)} words: {some_of(left_out)}.")
    return replace(puzzle, left_out=left_out)


def _as_fill_in(puzzle: Puzzle, seed: int) -> Puzzle:
    from wordlace.puzzles.givens import choose_givens  # It loads NumPy.

    givens = choose_givens(dict(puzzle.grid.items()), seed)
    entries = tuple(replace(entry, clue=None) for entry in puzzle.entries)
    return replace(puzzle, kind="fill-in", entries=entries, givens=givens)


def _grid_of_clue_sheet(
    themes: Themes, avoided: Container[Letters], dictionary: "Dictionary", options: CrosswordOptions
) -> Grid | None:
    """The grid that a clue sheet was written for, unless another is asked for."""
    if not isinstance(clues := options.clue_list, ClueSheet):
        return None
    alphabet = dictionary.alphabet
    if (grid := clues.grid(alphabet)) is None:
        note("The clue sheet's words no longer make a whole grid, so one is made anew.")
        return None
    asked = Pattern.of(grid if options.pattern is None else options.pattern, "#", ".", alphabet)
    letters = dict(grid.items())
    is_same = asked.cells == letters.keys() and asked.givens.items() <= letters.items()
    entries = {alphabet.spell(word.text): word.text for word in clues}
    has_themes = options.is_optional or themes.keys() <= entries.keys()
    if not (is_same and has_themes and options.size in (None, (grid.width, grid.height))):
        note(
            "The clue sheet is for other themes, another size or another pattern, "
            "so the grid is new."
        )
        return None
    chosen = {*themes, *(() if options.pattern is None else asked.standing.values())}
    if banned := [
        text
        for x, text in entries.items()
        if x not in chosen and (x in avoided or _scores_less(x, options.min_score, dictionary))
    ]:
        note(f"The clue sheet has {some_of(banned)}, now ruled out, so the grid is new.")
        return None
    return grid


def _scores_less(letters: Letters, floor: Score | None, dictionary: "Dictionary") -> bool:
    """A word that is in no list was typed in by its maker, and has no score."""
    score = dictionary.score(letters)
    return floor is not None and score is not None and score < floor


def _designed(
    themes: Themes, vocabulary: "Vocabulary", options: CrosswordOptions, random: Random
) -> tuple[Pattern, GridStyle, list[Entry]]:
    from wordlace.puzzles.design.designer import MOST_STEPS, Designer  # These load NumPy.
    from wordlace.puzzles.design.placing import fullest_design
    from wordlace.puzzles.fill.filler import finished

    brief = _brief(options)
    if not options.is_optional:
        check_lengths(themes, brief.size)
        check_partners(themes, brief)
    is_ours = options.words is None and is_english(vocabulary.dictionary.alphabet.language)
    briefs = [brief]
    if brief.is_strict and not is_ours and options.max_blocks is None:
        briefs.append(brief._replace(max_blocks=brief.area))  # Another list may fill no better.
    for each in briefs:
        if options.is_optional and themes:
            improver = fullest_design(each, themes, vocabulary, options.effort, random)
        else:
            designer = Designer(each, themes, vocabulary, random, MOST_STEPS // len(briefs))
            improver = designer.best(options.effort)
        if improver:
            pattern = improver.pattern
            if (blocks := brief.area - len(pattern.cells)) > brief.most_blocks:
                cause = f"The grid has {blocks} blocks, and editors take {brief.most_blocks}."
                note(f"{cause} A larger list of ", Fix("words"), " would need fewer.")
            if not options.is_optional:
                note_disorder(themes, pattern, brief)
            return pattern, brief.style, finished(improver, options.effort)
    raise no_grid(briefs[-1], {} if options.is_optional else themes)


def _brief(options: CrosswordOptions) -> Brief:
    size = options.size if isinstance(options.size, Size) else USUAL
    style, symmetry = options.style or "american", options.symmetry or "half-turn"
    is_square_turn = size.width == size.height and symmetry == "half-turn"
    if style == "british" and not (is_square_turn or size.width % 2 == size.height % 2 == 1):
        cause = "A British grid that is oblong or mirrored needs odd sides. Use "
        raise InputError(cause, Fix("size", str(Size(*((x - 1) | 1 for x in size)))), ".")
    return Brief(size, style, symmetry, options.max_words, options.max_blocks)


def _patterned(
    themes: Themes, vocabulary: "Vocabulary", options: CrosswordOptions, random: Random
) -> tuple[Pattern, GridStyle | None, list[Entry] | None]:
    """The pattern with the themes in it, its style, and its fill unless all was typed in."""
    alphabet = vocabulary.dictionary.alphabet
    pattern = Pattern.of("" if options.pattern is None else options.pattern, "#", ".", alphabet)
    style = _style_of(pattern, options)
    waiting = _to_place({} if options.is_optional else themes, pattern)
    if not pattern.open_slots:
        return pattern, style, None
    if not waiting and (obstacle := vocabulary.obstacle(pattern)):
        raise Impossible(*obstacle)

    from wordlace.puzzles.design.placing import (
        assigned_fill,  # These load NumPy.
        worked_in,
    )
    from wordlace.puzzles.fill.filler import FillSearch, Improver, any_fill, finished

    if waiting:
        search = assigned_fill(pattern, waiting, vocabulary, random)
    else:
        search = any_fill(FillSearch(vocabulary, pattern, random))
    if options.is_optional:
        improver = worked_in(Improver(search), themes)
    else:
        improver = Improver(search, spoken(themes))
    return improver.pattern, style, finished(improver, options.effort)


def _style_of(pattern: Pattern, options: CrosswordOptions) -> GridStyle | None:
    """The style that a pattern keeps. It is its maker's right to keep none, unless one is named."""
    if options.size not in (None, size := Size(pattern.width, pattern.height)):
        raise InputError(f"The pattern is {size}. Leave out ", Fix("size"), ".")
    blocks = size.width * size.height - len(pattern.cells)
    for name, count in ("words", len(pattern.slots)), ("blocks", blocks):
        if (most := getattr(options, f"max_{name}")) is not None and count > most:
            raise InputError(f"The pattern has {count} {name}. Leave out ", Fix(f"max_{name}"), ".")
    if alone := pattern.unreached():
        raise InputError(f"No entry reaches the pattern's {cell_name(alone[0])}. Make it a block.")
    if not pattern.slots:
        raise InputError("The pattern has no slot. A slot is two or more cells in a line.")
    styles: tuple[GridStyle, ...] = (options.style,) if options.style else get_args(GridStyle)
    broken = {x: broken_rules(pattern.cells, pattern.height, pattern.width, x) for x in styles}
    style = min(styles, key=lambda x: sum(1 + len(rule.cells) for rule in broken[x]))
    if not broken[style]:
        return style
    texts = " ".join(rule.text for rule in broken[style][:3])
    cause = f"The pattern breaks the {style.title()} rules. {texts}"
    if options.style:
        raise InputError(f"{cause} Mend it, or leave out ", Fix("style"), ".")
    note(f"{cause} It is filled as it is.")
    return None


def _to_place(themes: Themes, pattern: Pattern) -> list[Letters]:
    """The themes that are not typed in the pattern already. It must have a slot for each."""
    typed = Counter(pattern.standing.values())
    if twice := [letters for letters, count in typed.items() if count > 1]:
        raise InputError(f"The pattern has {''.join(twice[0])} twice. Change one.")
    waiting, room = [x for x in themes if x not in typed], Counter(map(len, pattern.open_slots))
    for length, count in Counter(map(len, waiting)).items():
        if count > room[length]:
            names = ", ".join(themes[x].text for x in waiting if len(x) == length)
            slots = {0: "no open slot", 1: "only 1 open slot"}.get(
                room[length], f"only {room[length]} open slots"
            )
            raise Impossible(f"The pattern has {slots} of {length} letters, for {names}.")
    for letters in waiting:
        fitting = (slot for slot in pattern.open_slots if len(slot) == len(letters))
        if not any(agrees(pattern.givens, slot, letters) for slot in fitting):
            raise Impossible(
                f"{themes[letters].text} clashes with a typed letter in every open slot of "
                f"{len(letters)} letters. Change the pattern, or leave the theme out."
            )
    return waiting
