"""Search a grid for words or a shape, and draw what was found."""

from itertools import islice

from wordlace import matching
from wordlace.core.errors import InputError
from wordlace.core.run import note
from wordlace.formats.grids import read_grid
from wordlace.formats.word_lists import read_side_list
from wordlace.letters import Alphabet, Shape, Word
from wordlace.matching import FindOptions, Match, Matches
from wordlace.matching.pasted_rows import split_rows
from wordlace.render.saving import MATCH_FORMATS, to_bytes
from wordlace.studio import limits
from wordlace.studio.wire import Document, Typed, download, format_of, keywords_for
from wordlace.studio.work.sheets import take_apart

_MOST_LISTED = 500
_SHORTEST_UNLISTED = 4


def find(
    grid: Typed,
    options: Document,
    alphabet: Document,
    words: Typed | None = None,
    shape: str | None = None,
    suffix: str | None = None,
) -> Document:
    """With neither words nor a shape, those on the sheet or else the dictionary's.

    With a suffix, a file.
    """
    chosen = keywords_for(FindOptions, options)
    rules = Alphabet(**keywords_for(Alphabet, alphabet), match_case=chosen.pop("match_case", False))
    sheet = take_apart(grid.source("The grid"))
    letters = read_grid(sheet.grid, alphabet=rules)
    limits.check_sides(letters.width, letters.height, limits.LONGEST_SEARCHED_SIDE)
    listed = () if shape is not None else _listed(words) if words else sheet.words
    if shape is not None:
        matches = matching.find(letters, Shape.parse(shape), **chosen)
    elif listed:
        matches = matching.find(letters, split_rows(letters, listed, chosen), **chosen)
    else:
        chosen.setdefault("min_length", _SHORTEST_UNLISTED)
        matches = matching.find(letters, _dictionary(rules), **chosen)
    if suffix is None:
        return _report(matches, bool(listed), sheet.title)
    titled: Document = {"title": sheet.title}
    media_type = format_of(suffix, MATCH_FORMATS).media_type
    return download(to_bytes(matches, suffix, **titled), media_type)


def _listed(words: Typed) -> list[Word]:
    limits.check_list(source := words.source("The words"))
    return read_side_list(source, wants_clues=False)


def _dictionary(alphabet: Alphabet) -> list[Word]:
    from wordlace.puzzles.fill.vocabulary import vocabulary

    words = vocabulary(None, alphabet, min_score=0, plain=True)
    return list(map(words.dictionary.word, words.allowed.nonzero()[0].tolist()))


def _report(matches: Matches, is_listed: bool, title: str | None) -> Document:
    texts, first = matches.words(), list(islice(matches, _MOST_LISTED))
    order = {word: k if is_listed else -len(word) for k, word in enumerate(texts)}
    first.sort(key=lambda match: order[match.word])
    missing = matches.missing() if is_listed else []
    is_complete = is_listed and not missing and matches.count() == len(first)
    return {
        "count": matches.count(),
        "matches": [_place(match, texts[match.word]) for match in first],
        "missing": missing[:_MOST_LISTED],
        "unfound": len(missing),
        "leftover": matches.leftover() if is_complete else None,
        "pages": _drawn(matches, title),
    }


def _place(match: Match, text: str) -> Document:
    way = match.direction.name if match.direction else match.orientation
    return {"word": text, "cell": match.cells[0], "way": way}


def _drawn(matches: Matches, title: str | None) -> list[Document]:
    """What cannot be drawn is still listed."""
    try:
        return [{"svg": to_bytes(matches, ".svg", title=title).decode()}]
    except InputError as error:
        note(*error.messages[0].parts)
        return []
