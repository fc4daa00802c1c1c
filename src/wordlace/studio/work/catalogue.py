"""What the library offers, as data. Every form on the page is made from this."""

from collections.abc import Mapping
from functools import cache

from wordlace.books.schema import (
    OF_THE_WHOLE_BOOK,
    BookOptions,
    CoverOptions,
    MatterOptions,
    RecipeOptions,
    default_keys,
    kind_keys,
)
from wordlace.core.options import Setting, settings_of
from wordlace.formats.list_rules import ListLayout
from wordlace.letters import Alphabet, Direction
from wordlace.letters.languages import LANGUAGE_CODES
from wordlace.lexicon.topic import topics
from wordlace.matching import FindOptions
from wordlace.puzzles.builders import BUILDERS
from wordlace.puzzles.building import PuzzleOptions, Size
from wordlace.puzzles.crossword import USUAL
from wordlace.puzzles.kinds import KINDS, Kind, Presentation
from wordlace.puzzles.wordsearch.masks import FIGURES, Figure
from wordlace.render.saving import CLASS_FORMATS, FORMATS, MATCH_FORMATS
from wordlace.render.style import PageStyle, Style
from wordlace.studio import limits
from wordlace.studio.wire import Document

_THUMBNAIL = Size(25, 25)
_OF_A_SETTING = ("default", "usual", "choices", "least", "most", "help", "example", "reads")
_OF_A_KIND = ("name", "title", "boxed", "ignores")
_OF_A_SEARCH = {
    "words": ("min_length", "directions", "paths", "wrap"),
    "shape": ("orientations", "wrap", "match_case", "ignore_case"),
}
_NEED_CLUES = (".puz", ".csv")
# These options take more values than a menu can hold, so it offers the common ones.
_PAPERS = ("letter", "a4", "a5", "a3", "legal", "6x9", "8x10", "8.5x11")
_CROSSWORD_SIZES = (5, 7, 9, 11, 13, 15, 17, 19, 21, "14x15", "16x15", "15x16")


@cache
def catalogue() -> Document:
    page = {x: y for x, y in settings_of(PageStyle).items() if x not in OF_THE_WHOLE_BOOK}
    forms = {
        "alphabet": Alphabet,
        "layout": ListLayout,
        "style": Style,
        "book": BookOptions,
        "cover": CoverOptions,
        "matter": MatterOptions,
    }
    return {
        **{name: _form(settings_of(options)) for name, options in forms.items()},
        "entry": _form({"title": settings_of(PuzzleOptions)["title"], **page}),
        "in_book": _form(
            {x: y for x in ("section", "picture", "level") if (y := default_keys()[x])}
        ),
        "search": {
            sought: _form({name: settings_of(FindOptions)[name] for name in names})
            for sought, names in _OF_A_SEARCH.items()
        },
        "topics": [
            {"name": x.name, "title": x.title, "group": x.group, "also": x.other_names}
            for x in topics().values()
        ],
        "edition": Alphabet().edition,
        "languages": LANGUAGE_CODES,
        "directions": sorted(Direction.__members__, key=len),  # The diagonals come last.
        "papers": _PAPERS,
        "crossword_size": {"choices": _CROSSWORD_SIZES, "default": USUAL.width},
        "usual_kind": settings_of(RecipeOptions)["kind"].default,
        "kinds": [_kind(KINDS[name]) for name in BUILDERS],
        "shapes": {name: _thumbnail(Figure(holds)) for name, holds in FIGURES.items()},
        "formats": [
            {"suffix": x, "title": y.title, "sets": x in CLASS_FORMATS} for x, y in FORMATS.items()
        ],
        "match_formats": [{"suffix": x, "title": y.title} for x, y in MATCH_FORMATS.items()],
        "limits": {
            "upload": limits.LARGEST_UPLOAD,
            "rows": limits.MOST_TABLE_ROWS,
            "puzzles": limits.MOST_BOOK_PUZZLES,
            "cell": limits.LONGEST_CELL,
            "crossword": limits.LONGEST_CROSSWORD_SIDE,
        },
    }


def _form(settings: Mapping[str, Setting]) -> list[Document]:
    return [
        {
            "name": key,
            "type": setting.kind.__name__,
            **{x: getattr(setting, x) for x in _OF_A_SETTING},
        }
        for key, setting in settings.items()
    ]


def _kind(kind: Kind) -> Document:
    builder = BUILDERS[kind.name]()
    is_clued = kind.presentation not in (Presentation.SEARCH, Presentation.CODE)
    return {
        **{name: getattr(kind, name) for name in _OF_A_KIND},
        "promise": builder.promise,
        "needs_words": builder.needs_words,
        "settings": _form(kind_keys(kind.name)),
        "formats": [suffix for suffix in FORMATS if is_clued or suffix not in _NEED_CLUES],
    }


def _thumbnail(figure: Figure) -> str:
    columns, rows = map(range, _THUMBNAIL)
    return "\n".join("".join(".#"[figure((r, c), _THUMBNAIL)] for c in columns) for r in rows)
