"""The words of a file, or its named lists. `list_rules` says which cells hold them."""

import gc
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import chain, pairwise, repeat
from statistics import median
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, garbled, name_of
from wordlace.core.messages import Choice, Fix, Message, some_of
from wordlace.core.options import keywords, settings_of
from wordlace.core.run import Run, about, note, tick
from wordlace.formats import tables
from wordlace.formats.clue_sheet import clue_sheet, is_clue_sheet
from wordlace.formats.delimited import Record
from wordlace.formats.list_rules import (
    MARKDOWN,
    NUMBER,
    SCORE,
    ListLayout,
    Reading,
    apply_rules,
    as_number,
    most,
    name_key,
    role_of,
)
from wordlace.formats.workbooks import Tab
from wordlace.letters.alphabet import Alphabet, graphemes, visible
from wordlace.letters.word import (
    LONGEST_WORD,
    USUAL_SCORE,
    Word,
    WordList,
    check_word_count,
    check_word_length,
)

_UNSTATED = ListLayout()
_HEAD = 200  # The lines of a long list that the rules see, besides those of another form.
_NO_WORD = r"|#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)"
_LENGTH, _FOOTNOTES = r" \(\d\d?([-,' ]+\d\d?)*\)", r"(\[\d+]){1,9}"
_PRONUNCIATION = r" [/\[](?=.{,40}[æðŋθɐ-˿])[^/\]]{1,40}[/\]]"
_ASIDE = f"({_LENGTH}|{_FOOTNOTES}|{_PRONUNCIATION})$"
_GARBLED = r"\w[¡-©«¬®-±¶¸¿÷][^\W\d]|[³¹£¥¯][^\W\d]|[ÃÅ][\xa1-\xbf]|â€"
_SIGNS = {
    r"^\d{4}-\d\d-\d\d\b": "{} is a date. A spreadsheet may have made it from what was typed.",
    _ASIDE: "dropped the footnote, pronunciation or count of letters from {}.",
    r"\w\W?[☀-➿🌀-🫸]": "the picture in {} will take a cell of the grid.",
    r"[a-z][0-9][a-z]": "kept the digit in {}. Is it a typo?",
    r"(\d[-–.,/:]\d|^[-.]\d|[%&#@/*{])(?![^(]*\))": "{} will lose punctuation in the grid.",
    r"[(\[][^][()]+[])]$": "the brackets in {} hold part of the word. Delete them if not.",
}


class Listed(NamedTuple):
    row: Record
    text: str
    clue: str | None
    score: float | None
    list_name: str


@keywords(ListLayout)
def read_words(path: Readable, layout: ListLayout) -> WordList:
    """The words of a file, a binary stream or standard input (`-`), as typed and with their clues.

    A column goes by heading or number from 1. If the file can be read in two ways, the
    `InputError` has a fix for each.
    """
    return read_list(path, layout, takes_passage=True)


def read_list(
    path: Readable,
    layout: ListLayout,
    language: str | None = None,
    wants_clues: bool = True,
    takes_passage: bool = False,
) -> WordList:
    """`read_words`, for a caller who knows the language or has no use for clues."""
    if layout.list_name is not None:
        return next(iter(read_word_lists(path, layout, language=language).values()))
    with about(name_of(path)), _without_collecting():
        text, tabs = _load(path, layout, language)
        known = Reading(layout, tables.is_delimited(path), wants_clues, takes_passage)
        if long := _read_long(text, known):
            return long
        reading, words = _read(tables.first_tab(tabs) if tabs else _lines(text), known)
        _tell(reading, words)
        if is_clue_sheet(reading.header):
            return clue_sheet(reading.header, [(x.row, Word(x.text, x.clue)) for x in words])
        if unused := [reading.header[k] for k in reading.columns("option")]:
            note(f"skipped {some_of(unused)}. If it has clues, use ", Fix("clue_column"), ".")
        return _word_list(words)


def _without_layout(message: Message) -> Message:
    """Its cause alone. A question gets the one answer that needs no option."""
    if not any(is_layout(fix) for fix in message.fixes):
        return message
    cause = re.sub(r"(?<=\.) [^.']*$", "", str(message.parts[0]))
    advice = " Put the words under the header word,clue, and quote any that holds a comma."
    return message._replace(parts=(cause + advice * isinstance(message.fixes[0], Choice),))


def is_layout(part: object) -> bool:
    """Whether a part of a message is a fix that holds for one list alone."""
    return isinstance(part, Fix) and part.option in settings_of(ListLayout).keys() - {"encoding"}


def read_side_list(
    path: Readable,
    layout: ListLayout = _UNSTATED,
    wants_clues: bool = True,
    reword: Callable[[Message], Message] = _without_layout,
) -> WordList:
    """A list beside the main one, whose options are not its own. So its messages are reworded."""
    notes = list[Message]()
    try:
        with Run(on_note=notes.append):
            words = read_list(path, layout, wants_clues=wants_clues)
    except InputError as error:
        raise InputError.of(map(reword, error.messages)) from None
    for parts, source, line in map(reword, notes):
        note(*parts, source=source, line=line)
    return words


def read_word_lists(
    path: Readable,
    layout: ListLayout = _UNSTATED,
    column: str | None = None,
    language: str | None = None,
) -> dict[str, WordList]:
    """The lists of a file by name, which is empty for an only list. `column` holds the names."""
    with about(source := name_of(path)):
        text, tabs = _load(path, layout, language)
        known = Reading(layout, tables.is_delimited(path), list_column=column)
        lists = _in_workbook(tabs, source, known) if tabs else _named(*_read(_lines(text), known))
        if (wanted := layout.list_name) is None:
            _note_strays(lists)
            return lists
        if chosen := [name for name in lists if name_key(name) == name_key(wanted)]:
            return {chosen[0]: lists[chosen[0]]}
        if any(lists):
            raise InputError(f"no list is named {wanted!r}. Choose from {some_of([*lists], 20)}.")
        raise InputError(f"no list is named {wanted!r}. Leave ", Fix("list_name"), " out.")


def read_table(path: Readable, layout: ListLayout = _UNSTATED) -> tuple[Reading, list[Listed]]:
    """How a file is read, as data. Its notes and faults are neither told nor raised."""
    text, tabs = _load(path, layout, None)
    tabs = {name: x for name, x in tabs.items() if name == layout.list_name} or tabs
    known = Reading(layout, tables.is_delimited(path))
    return _read(tables.first_tab(tabs) if tabs else _lines(text), known)


def _load(path: Readable, layout: ListLayout, language: str | None) -> tuple[str, dict[str, Tab]]:
    """Refuse what is not a word list at all. Blank the lines that only look empty."""
    lines, tabs = tables.lines_or_tabs(path, layout.encoding, language)
    check_word_count(len(lines) - lines.count(""))
    text = "\n".join(lines)
    for odd in filter(text.__contains__, "\0\ufffd"):
        raise InputError(*garbled(odd), line=text.count("\n", 0, text.find(odd)) + 1)
    if len(visible(text)) < len(text):
        text = "\n".join(x.replace("\ufeff", "") if visible(x).strip() else "" for x in lines)
    return text, tabs


def _lines(text: str, start: int = 1) -> list[Record]:
    return [Record(k, [line]) for k, line in enumerate(text.split("\n"), start) if line.strip()]


def _read(content: list[Record] | Tab, known: Reading) -> tuple[Reading, list[Listed]]:
    rows, doubts = content if isinstance(content, Tab) else (content, [])
    reading = apply_rules(rows, isinstance(content, Tab), known)
    reading.notes[:0] = doubts
    headings = {k: repr(x) for k, x in enumerate(reading.header) if x}
    names = [headings.get(k, f"column {k + 1}") for k in reading.unused]
    if names and not is_clue_sheet(reading.header):
        reading.notes.append(Message((f"skipped {', '.join(names[:5])}.",)))
    return reading, _checked(_take_words(reading), reading)


def _read_long(text: str, known: Reading) -> WordList | None:
    """In a dictionary, the rules see the first lines and the odd ones. The rest are just split."""
    if not (head := re.match(rf'(?:[^\n"]*+\n){{{_HEAD}}}', text)):
        return None
    start, _ = _read(lines := _lines(head[0]), known)
    roles, gap = start.column_roles, start.separator
    is_scored = roles[:2] == ["word", "score"] and "clue" not in roles and len(gap) == 1
    is_plain = roles == ["word"] and not gap.strip(",")
    is_in_doubt = start.faults or any(message.fixes for message in start.notes)
    if is_in_doubt or start.numbered or start.is_run or not (is_scored or is_plain):
        return None
    form = rf'[^\W_][^\n"{gap}]{{0,99}}+(?<!\s)[{gap}] ?(?:\d{{1,9}}+|{NUMBER})(?:[{gap}#].*+)?'
    form = form if is_scored else r"[^\W\d_]{1,99}+(?:['’-][^\W\d_]{1,99}+){0,4}+"
    stretches, done, line = {}, head.end(), _HEAD + 1
    for found in re.compile(rf"^(?:{form}\n){{1,20000}}+", re.M).finditer(f"{text}\n", done):
        tick()
        lines += _lines(text[done : found.start()], line)
        stretches[line := line + text.count("\n", done, found.start())] = found[0]
        done, line = found.end(), line + found[0].count("\n")
    if is_plain:  # Its first lines have settled that each line is one entry.
        known = replace(known, layout=replace(known.layout, separator="none", odd_lines="keep"))
    reading, listed = _read(lines + _lines(text[done:], line), known)
    if is_scored and (reading.separator != gap or "clue" in reading.column_roles):
        return None
    _tell(reading, listed)
    pieces = {x.row.line: ([x.text], [str(x.score)]) for x in listed}
    for line, stretch in stretches.items():
        tick()
        if is_scored and ("#" in stretch or stretch.count(gap) > stretch.count("\n")):
            stretch = re.sub(rf"(?m)^([^{gap}]*+. ?[^{gap}#\n]*+).*", r"\1", stretch)
        cells = (stretch.replace(gap, "\n") if is_scored else stretch).split("\n")[:-1]
        pieces[line] = (cells[::2], cells[1::2]) if is_scored else (cells, [])
    words, scores, number = WordList(), list[float](), cache(as_number)
    for _, (texts, points) in sorted(pieces.items()):
        # `Word(text)` would run a line of Python for each.
        words += map(tuple.__new__, repeat(Word), zip(texts, repeat(None)))
        scores += map(number, points) if is_scored else ()
    return words.scored(scores) if is_scored else words


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Python would look through the growing list for garbage, again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _take_words(reading: Reading) -> list[Listed]:
    """A row that turns out to have no word is ignored."""
    columns, clues, names = reading.columns("word"), reading.columns("clue"), _list_names(reading)
    score, group = reading.column("score"), reading.column("list")
    by_column = reading.header if len(columns) > 1 and group < 0 else []
    found: dict[int, list[Listed]] = {}
    name, unscored = "", []
    for row in reading.rows:
        tick()
        name = names.get(id(row), name)
        if row.role != "entry":
            continue
        name, points = row.cell(group) or name, re.fullmatch(SCORE, row.cell(score))
        unscored += [row] * (score >= 0 and not points)
        value = as_number(points[1].replace(",", "")) if points else USUAL_SCORE
        row.role = "ignored"
        for k, clue in zip(columns[: len(row.cells)], chain(clues, repeat(-1)), strict=False):
            text, title = _plain(row.cell(k)), _plain("".join(by_column[k : k + 1]) or name)
            if not re.fullmatch(_NO_WORD, text := re.sub(r"(?<=[^_]) ___[_ ]*+$", "", text)):
                word = Listed(
                    row, text, row.cell(clue) or None, value if score >= 0 else None, title
                )
                found.setdefault(k if by_column else 0, []).append(word)
                row.role = "entry"
    reading.note(reading.having("ignored"), "skipped {}: a title, a comment or no word.")
    reading.note(reading.having("heading"), "read {} as the names of lists, not as words.")
    if by_column and not all(map(role_of, by_column)):
        reading.note(reading.having("header"), "read each column as a list, under the names {}.")
    reading.note(unscored, f"found no score in {{}}, and gave it {USUAL_SCORE}.")
    words = [word for k in sorted(found) for word in found[k]]
    may_unpack = not (clues or reading.layout.separator)  # Cats,"lion, puma"
    if may_unpack and most(x.text.count(",") > (0 if group >= 0 else 2) for x in words):
        parts = ((word, x.strip()) for word in words for x in word.text.split(","))
        return [word._replace(text=text) for word, text in parts if text]
    return words


def _plain(cell: str) -> str:
    """Without Markdown's bold or links."""
    return (re.sub(MARKDOWN, r"\1\2", cell) if "*" in cell or "[" in cell else cell).strip()


def _list_names(reading: Reading) -> dict[int, str]:
    """The headings that start a list, by the row's `id`. One alone is only a title."""
    rows = [row for row in reading.rows if row.role in ("entry", "heading")]
    names = [row for row, below in pairwise(rows) if (row.role, below.role) == ("heading", "entry")]
    are_lists = names[1:] and rows[0].role == "heading" and not reading.columns("list")
    found = {id(x): re.sub(r"^#+ |^\[|[]:]$", "", x.first).strip() for x in names if are_lists}
    for row in reading.having("heading"):
        row.role = "heading" if id(row) in found else "ignored"
    return found


def _checked(words: list[Listed], reading: Reading) -> list[Listed]:
    """Name the words that may not be in the grid as they were meant."""
    check_word_count(len(words))
    signs: dict[str, list[Record]] = {}
    for k, word in enumerate([] if reading.faults else words):
        tick()
        if len(text := word.text) > LONGEST_WORD:
            check_word_length(text, len(graphemes(text)), line=word.row.line)
        if word.score is not None or (text.isascii() and text.isalpha()):
            continue
        if re.search(_GARBLED, text) and not reading.layout.encoding:
            cause = f"{some_of([text])} looks garbled. Name the encoding, such as cp1250, with "
            reading.faults.append(Message((cause, Fix("encoding"), "."), line=word.row.line))
        bare = Alphabet().unlabelled(text)
        if sign := next((x for pattern, x in _SIGNS.items() if re.search(pattern, bare)), ""):
            signs.setdefault(sign, []).append(Record(word.row.line, [text]))
        words[k] = word._replace(text=re.sub(_ASIDE, "", text))
    for sign, rows in signs.items():
        reading.note(rows, sign)
    return words


def _tell(reading: Reading, words: list[Listed]) -> None:
    if reading.faults:
        raise InputError.of(reading.faults[:1])
    for message in reading.notes:
        note(*message.parts, line=message.line)
    if not words:
        raise InputError("the list is empty: it has no words.")


def _word_list(words: list[Listed]) -> WordList:
    scores = [word.score for word in words if word.score is not None]
    return WordList([Word(word.text, word.clue) for word in words], scores or None)


def _named(reading: Reading, listed: list[Listed]) -> dict[str, WordList]:
    _tell(reading, listed)
    groups: dict[str, list[Listed]] = {}
    for word in listed:
        groups.setdefault(name_key(word.list_name), []).append(word)
    if "" in groups and len(groups) > 1 and "list" in reading.column_roles:
        raise InputError("this word belongs to no list. Name one.", line=groups[""][0].row.line)
    lists, columns = {}, {reading.header[k]: k for k in reading.columns("option")}
    for words in groups.values():
        found = lists[words[0].list_name] = _word_list(words)
        found.options = {x: y for x, k in columns.items() for w in words if (y := w.row.cell(k))}
    return lists


def _in_workbook(tabs: dict[str, Tab], source: str, known: Reading) -> dict[str, WordList]:
    """Each sheet is a list that bears its name, unless it names lists of its own."""
    wanted = tables.without_prefaces(tabs)
    if known.list_column:
        cells = {x: {name_key(y) for row in tabs[x].rows[:12] for y in row.cells} for x in wanted}
        wanted = [x for x in wanted if name_key(known.list_column) in cells[x]] or wanted[:1]
    if skipped := [name for name in tabs if name not in wanted]:
        note(f"skipped the sheet {some_of(skipped)}.")
    lists: dict[str, WordList] = {}
    for tab in wanted:
        with about(f"{source}, sheet {tab!r}" if len(wanted) > 1 else source):
            for own, words in _named(*_read(tabs[tab], known)).items():
                name = own or (tab if len(tabs) > 1 else "")
                lists[f"{name} ({tab})" if name in lists else name] = words
    return lists


def _note_strays(lists: dict[str, WordList]) -> None:
    """A misspelt theme makes a list of a word or two."""
    usual = median(map(len, lists.values()))
    strays = [name for name, words in lists.items() if 4 * len(words) < usual]
    for name in strays[:10]:
        like = get_close_matches(name, sorted(lists.keys() - strays), 1, 0.8)
        meant = "".join(f" Did you mean {x!r}?" for x in like)
        note(f"{name!r} has only {some_of([word.text for word in lists[name]])}.{meant}")
