"""What a designed grid must be: its options, its symmetry, an editor's limits, and its themes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

from wordlace.core.errors import GaveUp, Impossible, InputError
from wordlace.core.messages import Fix, Message, MessagePart
from wordlace.core.options import option
from wordlace.core.run import note
from wordlace.letters import Cell, Letter, Letters, Word
from wordlace.puzzles.building import PuzzleOptions, Size
from wordlace.puzzles.checkers.grid_styles import MOST_ENTRIES, SHORTEST, GridStyle
from wordlace.puzzles.fill.pattern import FillOptions, Pattern
from wordlace.puzzles.puzzle import Entry, Puzzle
from wordlace.puzzles.review import MOST_BLOCKS, MOST_THREES, SMALLEST_JUDGED
from wordlace.puzzles.slots import Slot

if TYPE_CHECKING:
    from wordlace.puzzles.fill.vocabulary import Vocabulary

Symmetry = Literal["half-turn", "mirror"]
Themes = Mapping[Letters, Word]
Group = tuple[Letters, ...]
"""Two themes that are partners, or one alone."""

LARGEST = 23


@dataclass(frozen=True, kw_only=True)
class SignedOptions(PuzzleOptions, FillOptions):
    author: str | None = option(None, "Who made the puzzle.", "TEXT")
    copyright: str | None = option(None, "The puzzle's copyright line.", "TEXT")


def signed(
    kind: str,
    pattern: Pattern,
    fill: list[Entry],
    themes: Mapping[Letters, Word],
    vocabulary: "Vocabulary",
    options: SignedOptions,
) -> Puzzle:
    """The puzzle of a fill, with its title and credits."""
    dictionary = vocabulary.dictionary
    entries = pattern.entries(
        fill, lambda x: themes.get(x) or dictionary.lookup(x), dictionary.alphabet
    )
    return Puzzle(
        kind=kind,
        grid=pattern.filled(entries),
        entries=entries,
        title=options.title or None,
        author=options.author or None,
        copyright=options.copyright or None,
        alphabet=dictionary.alphabet,
    )


class Brief(NamedTuple):
    size: Size
    style: GridStyle
    symmetry: Symmetry = "half-turn"
    max_words: int | None = None
    max_blocks: int | None = None
    likes_long: bool = True
    """Whether a lattice should have a few long entries. Short ones take rare letters better."""
    liked_lengths: frozenset[int] = frozenset()
    """Those of the words that will be worked in later."""

    @property
    def area(self) -> int:
        return self.size.width * self.size.height

    @property
    def is_lattice(self) -> bool:
        return self.style == "british"

    @property
    def usual_blocks(self) -> int:
        """The most that editors take. They do not count those of a lattice or of a small grid."""
        is_judged = self.area >= SMALLEST_JUDGED and not self.is_lattice
        return round(MOST_BLOCKS * self.area) if is_judged else self.area

    @property
    def is_strict(self) -> bool:
        """Whether slabs and many short entries are ruled out. Allowing more blocks allows those."""
        return self.most_blocks <= self.usual_blocks < self.area

    @property
    def most_blocks(self) -> int:
        return self.usual_blocks if self.max_blocks is None else self.max_blocks

    @property
    def most_threes(self) -> int:
        return round(MOST_THREES * self.area) if self.is_strict else self.area

    @property
    def most_words(self) -> int:
        """The limits of the two standard sizes, and a like density for the rest."""
        daily, sunday = MOST_ENTRIES[15, 15], MOST_ENTRIES[21, 21]
        if self.is_lattice:
            usual = self.area
        elif self.area < 15**2:
            usual = round(daily * self.area / 15**2) + 4
        else:
            usual = round(daily + (sunday - daily) * (self.area - 15**2) / (21**2 - 15**2))
        return min(usual, self.max_words or usual)

    def partner(self, cells: Iterable[Cell]) -> Slot:
        """Where the symmetry takes a slot."""
        (width, height), turns = self.size, self.symmetry == "half-turn"
        return tuple(sorted((height - 1 - r if turns else r, width - 1 - c) for r, c in cells))


# Themes pair up by length, so that the grid's symmetry takes each to its partner


def check_lengths(themes: Themes, size: Size) -> None:
    for letters, word in themes.items():
        has = f"{word.text} has {len(letters)} letters"
        if len(letters) < SHORTEST:
            raise InputError(f"{has}, and an entry needs {SHORTEST}. Leave it out.")
        if len(letters) > max(size):
            way_out = (
                ["Use ", Fix("size", len(letters)), "."]
                if len(letters) <= LARGEST
                else ["Split it."]
            )
            raise Impossible(f"{has} and cannot fit in {size}. ", *way_out)
    for length in sorted(set(map(len, themes))):
        count = sum(len(letters) >= length for letters in themes)
        # Blocks separate the entries.
        room = sum(lines * ((side + 1) // (length + 1)) for lines, side in (size, size[::-1]))
        if count > room:
            raise Impossible(
                f"{count:,} themes have {length} letters or more, and no {size} grid has "
                f"more than {room} such entries. Use a few as themes, and give the rest with ",
                Fix("words"),
                ".",
            )


def grouped(themes: Sequence[Letters], brief: Brief) -> list[Group]:
    """Of each length, the first with the last, and so on inwards. The groups keep the list's order.

    In a mirror, a theme that can be centred is its own partner.
    """
    by_length = defaultdict(list)
    for letters in themes:
        is_alone = brief.symmetry == "mirror" and is_centred((letters,), brief)
        by_length[letters if is_alone else len(letters)].append(letters)
    groups = (
        tuple(dict.fromkeys((same[k], same[-1 - k])))
        for same in by_length.values()
        for k in range((len(same) + 1) // 2)
    )
    return sorted(groups, key=lambda group: themes.index(group[0]))


def is_centred(group: Group, brief: Brief) -> bool:
    """Whether this is one theme that can run across, and be its own partner."""
    spare = brief.size.width - len(group[0])
    has_row = brief.symmetry == "mirror" or brief.size.height % 2 == 1
    return len(group) == 1 and spare >= 0 and spare % 2 == 0 and has_row


def check_partners(themes: Themes, brief: Brief) -> None:
    """A half turn needs the themes in pairs, but for one in the middle row."""
    alone = [group[0] for group in grouped(list(themes), brief) if len(group) == 1]
    middle = next((x for x in alone if is_centred((x,), brief)), None)
    if brief.symmetry == "half-turn" and (unpaired := [x for x in alone if x != middle]):
        raise Impossible.of(_why_unpaired(x, middle, themes, brief) for x in unpaired)


def _why_unpaired(
    letters: Letters, middle: Letters | None, themes: Themes, brief: Brief
) -> Message:
    length, (width, height) = len(letters), brief.size
    if height % 2 == 0:
        why = f"a grid of {height} rows has no middle row"
    elif middle is not None and is_centred((letters,), brief):
        why = f"{themes[middle].text} takes the middle row"
    else:
        why = f"{length} letters cannot be centred in a row of {width}"
    cause = f"{themes[letters].text} has no partner of {length} letters, and {why}."
    ways = Fix("symmetry", "mirror"), " or ", Fix("leave_out", True)
    return Message((f"{cause} Add a theme of {length} letters, or use ", *ways, "."))


def note_disorder(themes: Themes, pattern: Pattern, brief: Brief) -> None:
    """Say so if the symmetry allowed the list's order, and the grid does not keep it."""
    lengths, starts = list(map(len, themes)), {x: slot[0] for slot, x in pattern.standing.items()}
    is_allowed = brief.symmetry == "mirror" or lengths == lengths[::-1]
    if is_allowed and sorted(themes, key=starts.__getitem__) != list(themes):
        note("No grid was found with the themes in their order, so some have changed places.")


def no_grid(brief: Brief, themes: Themes) -> GaveUp:
    """It says what would help, the likeliest first."""
    (width, height), ways = brief.size, list[list[MessagePart]]()
    off_centre = sum(not is_centred((x,), brief) for x in themes)
    if brief.symmetry == "mirror" and 2 * off_centre > len(themes) and width < LARGEST:
        ways.append([Fix("size", f"{width + 1}x{height}"), ", in which more themes can be centred"])
    if brief.max_words:
        ways.append(["a larger ", Fix("max_words")])
    if themes:
        ways += [["fewer or shorter themes"], ["a larger ", Fix("size")]]
    if brief.most_blocks < brief.area // 3:
        ways.append([Fix("max_blocks", max(brief.most_blocks, brief.usual_blocks) + 10)])
    ways.append(["another ", Fix("seed")])
    limit = f" with at most {brief.most_blocks} blocks" if brief.most_blocks < brief.area else ""
    cause = f"Gave up: no {brief.size} grid{limit} was found that the words fill. Try "
    more_words = "or a lower ", Fix("min_score"), ". A list that is given with ", Fix("words")
    adding = " replaces the built-in one, and with ", Fix("more_words"), " it adds to it."
    return GaveUp(cause, *(part for way in ways for part in (*way, "; ")), *more_words, *adding)


def agrees(letters: Mapping[Cell, Letter], slot: Slot, word: Letters) -> bool:
    return all(letters.get(cell, x) == x for cell, x in zip(slot, word, strict=True))


def write(letters: dict[Cell, Letter], slot: Slot, word: Letters) -> bool:
    """Put a word among the letters, unless it disagrees with them."""
    if fits := agrees(letters, slot, word):
        letters.update(zip(slot, word, strict=True))
    return fits


def spoken(themes: Themes) -> list[str]:
    return [theme.text for theme in themes.values()]
