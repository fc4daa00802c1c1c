"""The words of a file, its named lists, or its reading as data."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from itertools import repeat
from statistics import median

from wordlace.core.errors import InputError
from wordlace.core.files import Readable, garbled, name_of
from wordlace.core.messages import Fix, Message, some_of
from wordlace.core.options import keywords, settings_of
from wordlace.core.run import about, note, tick
from wordlace.formats import tables
from wordlace.formats.clue_sheet import clue_sheet, is_clue_sheet
from wordlace.formats.delimited import Record
from wordlace.formats.list_rules import Listed, ListLayout, Reading
from wordlace.formats.lists.cut import Lines, cut_cells, cut_lines
from wordlace.formats.lists.roles import (
    MARKDOWN,
    NUMBER,
    SCORE,
    as_number,
    assign_columns,
    assign_rows,
    list_names,
    most,
    name_key,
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
_NO_WORD = re.compile(r"|#(N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|SPILL!)")
_LENGTH, _FOOTNOTES = r" \(\d\d?([-,' ]+\d\d?)*\)", r"(\[\d+]){1,9}"
_PRONUNCIATION = r" [/\[](?=.{,40}[æðŋθɐ-˿])[^/\]]{1,40}[/\]]"
_ASIDE = re.compile(f"({_LENGTH}|{_FOOTNOTES}|{_PRONUNCIATION})$")
_GARBLED = re.compile(r"\w[¡-©«¬®-±¶¸¿÷][^\W\d]|[³¹£¥¯][^\W\d]|[ÃÅ][\xa1-\xbf]|â€")
_SIGNS = {
    r"^\d{4}-\d\d-\d\d\b": "{} is a date. A spreadsheet may have made it from what was typed.",
    _ASIDE.pattern: "dropped the footnote, pronunciation or count of letters from {}.",
    r"\w\W?[☀-➿🌀-🫸]": "the picture in {} will take a cell of the grid.",
    r"[a-z][0-9][a-z]": "kept the digit in {}. Is it a typo?",
    r"(\d[-–.,/:]\d|^[-.]\d|[%&#@/*{])(?![^(]*\))": "{} will lose punctuation in the grid.",
    r"[(\[][^][()]+[])]$": "the brackets in {} hold part of the word. Delete them if not.",
}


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
        blank = Reading(layout, tables.is_delimited(path), wants_clues, takes_passage)
        if long := _read_long(text, blank):
            return long
        words = _told(reading := _read(tables.first_tab(tabs) if tabs else _lines(text), blank))
        if is_clue_sheet(reading.header):
            return clue_sheet(reading)
        if unused := [reading.header[k] for k in reading.columns("option")]:
            note(f"skipped {some_of(unused)}. If it has clues, use ", Fix("clue_column"), ".")
        return _word_list(words)


def read_side_list(path: Readable, encoding: str | None, wants_clues: bool = True) -> WordList:
    """A list whose layout the user has no way to state, so that no error may offer one."""
    try:
        return read_list(path, ListLayout(encoding=encoding), wants_clues=wants_clues)
    except InputError as error:
        if not {fix.option for fix in error.fixes} & (
            settings_of(ListLayout).keys() - {"encoding"}
        ):
            raise
        (cause, *_), source, line = error.messages[0]
        advice = " Save the list as CSV, under the header word,clue."
        raise InputError(cause, advice, source=source, line=line) from None


def read_word_lists(
    path: Readable,
    layout: ListLayout = _UNSTATED,
    column: str | None = None,
    language: str | None = None,
) -> dict[str, WordList]:
    """The lists of a file by name, which is empty for an only list. `column` holds the names."""
    with about(source := name_of(path)):
        text, tabs = _load(path, layout, language)
        blank = Reading(layout, tables.is_delimited(path), list_column=column)
        lists = _in_workbook(tabs, source, blank) if tabs else _named(_read(_lines(text), blank))
        if (wanted := layout.list_name) is None:
            _note_strays(lists)
        elif chosen := [name for name in lists if name_key(name) == name_key(wanted)]:
            lists = {chosen[0]: lists[chosen[0]]}
        elif any(lists):
            raise InputError(f"no list is named {wanted!r}. Choose from {some_of([*lists], 20)}.")
        else:
            raise InputError(f"no list is named {wanted!r}. Leave ", Fix("list_name"), " out.")
        return lists


def read_table(path: Readable, layout: ListLayout = _UNSTATED) -> Reading:
    """How a file is read, as data. Its notes and faults are neither told nor raised."""
    with about(name_of(path)):
        text, tabs = _load(path, layout, None)
        tabs = {name: x for name, x in tabs.items() if name == layout.list_name} or tabs
        blank = Reading(layout, tables.is_delimited(path))
        return _read(tables.first_tab(tabs) if tabs else _lines(text), blank)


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


def _lines(text: str, start: int = 1) -> Lines:
    return {k: line for k, line in enumerate(text.split("\n"), start) if line.strip()}


def _read(content: Lines | Tab, blank: Reading) -> Reading:
    reading = deepcopy(blank)
    if isinstance(content, Tab):
        reading.is_table, reading.is_run = True, reading.layout.word_column == "all"
        reading.notes += content.doubts
        cut_cells(content.rows, reading)
    else:
        cut_lines(dict(content), reading)
    if reading.rows:
        assign_rows(reading)
        assign_columns(reading)
        _take_words(reading)
        _check_words(reading)
    return reading


def _read_long(text: str, blank: Reading) -> WordList | None:
    """In a dictionary, the rules see the first lines and the odd ones. The rest are just split."""
    head = re.match(rf'(?:[^\n"]*+\n){{{_HEAD}}}', text)
    if not head or (start := _read(lines := _lines(head[0]), blank)).faults or start.numbered:
        return None
    roles, gap = start.column_roles, start.separator
    is_scored = roles[:2] == ["word", "score"] and "clue" not in roles and len(gap) == 1
    if not is_scored and (roles != ["word"] or start.is_run or gap.strip(",")):
        return None
    form = rf'[^\W_][^\n"{gap}]{{0,99}}+(?<!\s)[{gap}] ?(?:\d{{1,9}}+|{NUMBER})(?:[{gap}#].*+)?'
    form = form if is_scored else r"[^\W\d_]{1,99}+(?:['’-][^\W\d_]{1,99}+){0,4}+"
    stretches, done, line = {}, head.end(), _HEAD + 1
    for found in re.compile(rf"^(?:{form}\n){{1,20000}}+", re.M).finditer(f"{text}\n", done):
        tick()
        lines |= _lines(text[done : found.start()], line)
        stretches[line := line + text.count("\n", done, found.start())] = found[0]
        done, line = found.end(), line + found[0].count("\n")
    if not is_scored:  # Its first lines have settled that each line is one entry.
        blank = replace(blank, layout=replace(blank.layout, separator="none", odd_lines="keep"))
    reading = _read(lines | _lines(text[done:], line), blank)
    if is_scored and (reading.separator != gap or "clue" in reading.column_roles):
        return None
    pieces = {x.row.line: ([x.text], [str(x.score)]) for x in _told(reading)}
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


def _take_words(reading: Reading) -> None:
    """Fill in `reading.words`. A row that turns out to have none is ignored."""
    columns, names, width = reading.columns("word"), list_names(reading), len(reading.column_roles)
    clue, score, group = (next(iter(reading.columns(x)), -1) for x in ("clue", "score", "list"))
    by_column = reading.header if len(columns) > 1 and group < 0 else []
    found: dict[int, list[Listed]] = {}
    name, joined, unscored = "", [], []
    for n, row in enumerate(reading.rows):
        tick()
        name = names.get(n, name)
        if reading.row_roles[n] != "entry":
            continue
        name = row.cell(group) or name
        text, points = row.cell(clue), SCORE.fullmatch(row.cell(score))
        if any(row.cells[width:]) and not score >= 0 > clue:
            text = f"{reading.separator} ".join(filter(None, row.cells[clue:]))
            joined.append(Record(row.line, [text]))
        unscored += [row] * (score >= 0 and not points)
        value = as_number(points[1].replace(",", "")) if points else USUAL_SCORE
        filled = [k for k in columns[: len(row.cells)] if not _NO_WORD.fullmatch(row.cell(k))]
        for k in filled:
            cells = row.cells[k], "".join(by_column[k : k + 1]) or name
            typed, title = (MARKDOWN.sub(r"\1\2", cell).strip() for cell in cells)
            listed = Listed(row, typed, text or None, value if score >= 0 else None, title)
            found.setdefault(k if by_column else 0, []).append(listed)
        reading.row_roles[n] = "entry" if filled else "ignored"
    words = reading.words = [word for k in sorted(found) for word in found[k]]
    other = {",": ";", ";": ","}.get(reading.separator, "\n") if clue >= 0 else "\n"
    for word in [x for x in words if len(x.row.cells) == 1 and other in x.text][:1]:
        cause = f"this row has {other!r} where the others have {reading.separator!r}. Use one."
        reading.faults.append(Message((cause,), line=word.row.line))
    if joined and clue != width - 1 and reading.layout.clue_column != "none":
        cause = f"this row has too many cells. Quote a cell that holds {reading.separator!r}."
        reading.faults.append(Message((cause,), line=joined[0].line))
    reading.note(reading.having("ignored"), "skipped {}: a title, a comment or no word.")
    reading.note(reading.having("heading"), "read {} as the names of lists, not as words.")
    reading.note(joined, "read all of {} as the clue.")
    reading.note(unscored, f"found no score in {{}}, and gave it {USUAL_SCORE}.")
    may_unpack = clue < 0 and not reading.layout.separator  # Cats,"lion, puma"
    if may_unpack and most(x.text.count(",") > (0 if group >= 0 else 2) for x in words):
        parts = ((word, x.strip()) for word in words for x in word.text.split(","))
        reading.words = [word._replace(text=text) for word, text in parts if text]


def _check_words(reading: Reading) -> None:
    """Name the words that may not be in the grid as they were meant."""
    check_word_count(len(reading.words))
    signs: dict[str, list[Record]] = {}
    for k, word in enumerate(reading.words):
        tick()
        if len(text := word.text) > LONGEST_WORD and not reading.faults:
            check_word_length(text, len(graphemes(text)), line=word.row.line)
        if word.score is not None or (text.isascii() and text.isalpha()) or reading.faults:
            continue
        if _GARBLED.search(text) and not reading.layout.encoding:
            cause = f"{some_of([text])} looks garbled. Name the encoding, such as cp1250, with "
            reading.faults.append(Message((cause, Fix("encoding"), "."), line=word.row.line))
        bare = Alphabet().unlabelled(text)
        if sign := next((x for pattern, x in _SIGNS.items() if re.search(pattern, bare)), ""):
            signs.setdefault(sign, []).append(Record(word.row.line, [text]))
        reading.words[k] = word._replace(text=_ASIDE.sub("", text))
    for sign, rows in signs.items():
        reading.note(rows, sign)


def _told(reading: Reading) -> list[Listed]:
    if reading.faults:
        raise InputError.of(reading.faults[:1])
    for message in reading.notes:
        note(*message.parts, line=message.line)
    if not reading.words:
        raise InputError("the list is empty: it has no words.")
    return reading.words


def _word_list(words: list[Listed]) -> WordList:
    scores = [word.score for word in words if word.score is not None]
    return WordList([Word(word.text, word.clue) for word in words], scores or None)


def _named(reading: Reading) -> dict[str, WordList]:
    groups: dict[str, list[Listed]] = {}
    for word in _told(reading):
        groups.setdefault(name_key(word.list_name), []).append(word)
    if "" in groups and len(groups) > 1 and "list" in reading.column_roles:
        raise InputError("this word belongs to no list. Name one.", line=groups[""][0].row.line)
    lists, columns = {}, {reading.header[k]: k for k in reading.columns("option")}
    for words in groups.values():
        found = lists[words[0].list_name] = _word_list(words)
        found.options = {x: y for x, k in columns.items() for w in words if (y := w.row.cell(k))}
    return lists


def _in_workbook(tabs: dict[str, Tab], source: str, blank: Reading) -> dict[str, WordList]:
    """Each sheet is a list that bears its name, unless it names lists of its own."""
    wanted = tables.without_prefaces(tabs)
    if blank.list_column:
        cells = {x: {name_key(y) for row in tabs[x].rows[:12] for y in row.cells} for x in wanted}
        wanted = [x for x in wanted if name_key(blank.list_column) in cells[x]] or wanted[:1]
    if skipped := [name for name in tabs if name not in wanted]:
        note(f"skipped the sheet {some_of(skipped)}.")
    lists: dict[str, WordList] = {}
    for tab in wanted:
        with about(f"{source}, sheet {tab!r}" if len(wanted) > 1 else source):
            for own, words in _named(_read(tabs[tab], blank)).items():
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
