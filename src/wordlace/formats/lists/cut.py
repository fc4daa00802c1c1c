"""Rule 1: cut lines into cells, at the stated separator or else at the one that they share."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from wordlace.core.messages import Choice, Message
from wordlace.core.run import tick
from wordlace.formats.delimited import Record, declared_delimiter, split_records
from wordlace.formats.list_rules import Reading, as_pair, as_words
from wordlace.formats.lists.roles import (
    COMMENT,
    HEADING,
    MARKDOWN,
    SCORE,
    are_clues,
    is_count,
    is_header,
    most,
    preamble,
)

Lines = dict[int, str]
"""The lines that are not blank, by number."""

_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "none": "", "comma": ",", "semicolon": ";"}
_NAMED |= {"pipe": "|", "colon": ":", "newline": "\n"}
_DELIMITERS = ("\t", "|", ";", ",")  # At these, the rules of CSV apply.
_DASH = r"(?!(?<=,) -\w)\s-++(?!>)|(?<!-)--++(?!>)|(?<=\w)-\s|—|(?<!\d)–|–(?!\d)"
_COLON, _EQUALS = r"：|:(?!\d|//)|(?<!\d):(?=\d)", r"[=＝]>?|-+>|[~→⇒↔]|(?<!\.)\.{4,}+(?!$)"
_MARKS = {" - ": _DASH, ":": _COLON, "=": _EQUALS, ": ": f"{_DASH}|{_COLON}|{_EQUALS}"}
_PATTERNS = {"\t": "\t", "|": r"\|", ";": ";", "  ": r"\s\s++", **_MARKS}
_PATTERNS[","] = r"(?<!\d),(?! -\w)|(?<=\d),(?!\d{3}(?!\d)|[\d ,]{0,9}\))"  # Not 1,000 or (3,5).
_COMMA = rf"[;|，、；،\t]|{_PATTERNS[',']}|\s[•·☐□]\s"
# These are as often part of an entry, so they are asked about even when every line has one.
_DOUBTFUL = {
    "space": r"(?:[a-zß-ÿ]+(?=.*\.$)|[A-Z]{2,}) [A-Z][a-z]* [a-z]|\S+ (?:n|v|adj|adv)\. [a-z]",
    "(": r"[^(]+ \((?!\w{1,4}\.?\)|noun|verb|ad[jv]|[\d, -]+\)).*\)$",
    "[": r"[^[]+ \[.* .*]$",
    ") ": r"[^)]+\) \w",
    "? ": r"[^?]+\? \w",
    ". ": r"[^.]{3,30}\. \w+ \w",
    "...": r"[^.]+\.\.\. ?\w",
    "/": r"[^/]+/ ?\w{3}[^/]*$",
    "，": r"[^，]+，[^，]+$",
    "-": r"\w+-\w+ \w",
}
_BULLET = r"(?:[-*+–—>]\s|[•·‣⁃■-◿☐-☒★☆♦✓✔❖➔-➾→①-⑳\ue000-\uf8ff]|[☀-➿🌀-🫸]\W*?\s)\s*"
_NUMBER = r"\(?\d{1,9}(?:\.?\)|[.．、）](?!\d))\s*"
_NUMBER += r"|\d{1,3}(?:[a-dAD][.)]|[- ]?(?i:across|down)[.):])\s+"
MARKER = re.compile(rf"(?:(?:{_BULLET})?\[[ xX]?\]\s*|{_BULLET}|{_NUMBER})(?=\S)")
# These may belong to the word, as in 7 Up or E. coli, unless they count through the list.
_COUNT = re.compile(
    r"(?:#?(\d{1,9})(?:\s*+[-–:]\s*+(?=\D)|\s+(?!(?i:across|down)$))|\(?([A-Za-z]|[ivx]+|[IVX]+)[.)]\s+"
    r"|([-*](?=\w)|[o§Øü]\s+))(?=\S)"
)
_TWO_UP = re.compile(r"(?:\w[\w'’-]*+[,;]?[\s|]++){1,4}(?:\d{1,3}[.)]|[•☐□])\s")  # lion 6. tiger
_COPIED = re.compile(r"(\w[\w'’-]*+(?: [^\W_][\w'’-]*+){0,2})\s+___[_\s]*$")
_BOLD_START = re.compile(rf"^([\W\d]{{0,9}}?)(?:{MARKDOWN.pattern})")
_TAG = r"(?i)</?(?:(br|div|p|li)|[abiu]|em|strong|span|font|img|su[bp]|[ou]l)\b[^<>]*>"
_ANKI = re.compile(r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)")


def cut_lines(lines: Lines, reading: Reading) -> None:
    """Fill in the reading's rows."""
    is_html = _obey_declarations(lines, reading)
    layout, top = reading.layout, list(islice(lines.values(), 12))
    headed = [x for line in top for x in _DELIMITERS if x in line and is_header(_cells(line, x))]
    headed *= len(lines) > 1 or reading.is_table
    if len(lines) == 1 and re.fullmatch(r"([^,\t;]++[,\t][^;]++(;|$)){3,}", top[0]):
        lines = dict(enumerate(top[0].split(";"), 1))  # Quizlet can put a semicolon between cards.
    texts = _without_copy_lines(_without_markers(lines, reading))
    if layout.separator:
        separator = _NAMED.get(layout.separator.lower(), layout.separator)
        reading.is_run = len(texts) == 1 and layout.word_column is layout.clue_column is None
        reading.is_run &= bool(separator)
    elif headed:
        separator, reading.is_table = headed[0], True
    else:
        separator = _shared_separator(texts, reading)
    reading.separator = separator
    reading.is_run |= layout.word_column == "all"
    if separator in _DELIMITERS and (reading.is_table or not reading.is_run):
        is_html = separator == "\t" and not headed if is_html is None else is_html
        cut_cells(_records(lines, separator, is_html), reading)
    else:
        _cut_texts(texts, reading)


def cut_cells(records: Iterable[Record], reading: Reading) -> None:
    """A table comes cut, but a single column may hold lines such as `lion - a big cat`."""
    rows = reading.rows = _tidy(records)
    firsts = _without_markers({row.line: row.cells[0] for row in rows}, reading)
    for row in rows:
        row.cells[0] = firsts[row.line]
    if all(len(row.cells) == 1 for row in rows):
        if reading.layout.separator and not reading.separator:
            cut_lines(firsts, reading)
        elif not reading.layout.separator and (mark := _commonest(_entries(firsts), _MARKS)):
            reading.separator = mark
            _cut_texts(firsts, reading)


def _obey_declarations(lines: Lines, reading: Reading) -> bool | None:
    """Take out what Excel, Anki or Hunspell says of its file. Return whether that is HTML."""
    layout, top, first = reading.layout, list(islice(lines, 12)), next(iter(lines.values()), "")
    if declared := declared_delimiter([first]):
        del lines[top.pop(0)]
        layout = replace(layout, separator=layout.separator or declared)
    anki = {x[1]: x[2].strip() for k in top if (x := _ANKI.fullmatch(lines[k])) and lines.pop(k)}
    if anki:  # Its fields are the columns that it does not keep for itself.
        own = {value for key, value in anki.items() if key.endswith(" column")}
        front = next(k for k in range(1, 14) if str(k) not in own)
        said = {"separator": anki.get("separator"), "word_column": front, "clue_column": front + 1}
        stated = {name: x for name, x in vars(layout).items() if x is not None}
        layout = replace(layout, **{**said, "header": False, **stated})
    elif sum(bool(re.match(r"\w+/[A-Z]+$", lines[k])) for k in top) > 1 and first.isdecimal():
        del lines[top[0]]
        lines |= {k: re.sub(r"([/\t]| \w\w:).*", "", x) for k, x in lines.items()}
    reading.layout = layout
    return anki["html"].lower() == "true" if "html" in anki else None


def _entries(texts: Lines) -> Lines:
    return {k: x for k, x in texts.items() if not (HEADING.match(x) or COMMENT.match(x))}


def _commonest(entries: Lines, separators: Iterable[str], is_sure: bool = False) -> str:
    """Of those on at least half the lines: a tab, or the one on most lines, or the leftmost."""
    texts, ranks = [re.sub(r'"[^"]*"', '""', x) for x in entries.values()], {}
    for separator in separators:
        tick()
        found = list(filter(None, map(re.compile(_PATTERNS[separator]).search, texts)))
        if found and (is_sure or 2 * len(found) >= len(texts)):
            in_prose = separator == "  " or all(x.string.startswith(", ", x.start()) for x in found)
            order = -len(found), separator == ": ", sum(x.start() for x in found)
            ranks[separator] = separator != "\t" or is_sure, in_prose and not is_sure, *order
    return min(ranks, key=ranks.__getitem__, default="")


def _shared_separator(texts: Lines, reading: Reading) -> str:
    """Also settle whether it separates words from clues, or words from each other."""
    entries, layout = _entries(texts), reading.layout
    if 2 * len(reading.numbered) >= len(entries):
        entries = {k: x for k, x in entries.items() if k in reading.numbered}
    if reading.is_table:
        return _commonest(entries, _DELIMITERS, is_sure=True) or ","
    above = list(texts.values())[::2]
    if above[1:] and len(texts) % 2 == 0 and (is_count(above) or all(x[-1] == ":" for x in above)):
        return "\n"
    if not entries:
        return ""
    separator = _commonest(entries, _PATTERNS) or _commonest(entries, "\t", is_sure=True)
    rows = {k: _cells(x, separator) for k, x in entries.items()}
    has_columns = {layout.word_column, layout.clue_column, reading.list_column} - {None, "all"}
    if has_columns or layout.word_column:
        return separator
    if reading.numbered and 2 * sum(bool(_TWO_UP.match(x)) for x in entries.values()) >= len(rows):
        reading.is_run = True
        return "  "
    if _is_prose(entries, rows.values()):
        whole = Choice("separator", "none", "Each line as one entry")
        keys = Choice("passage", None, "A word search or crisscross of its key words")
        pair = Choice("word_column", 1, "A word and its clue on each line")
        choices = [keys] * reading.takes_passage + [whole]
        choices += [pair] * bool(separator and len(rows) > 1)
        reading.ask(min(entries), "this is a passage of prose, not a list of words.", *choices)
        return ""
    if not any(cells[1:] for cells in rows.values()):
        return _unshared(entries, reading)
    line, first = next((k, cells) for k, cells in rows.items() if cells[1:])
    rests = [cells[1:] for cells in rows.values() if cells[1:]]
    if separator in _MARKS:  # Birds: owl, wren, jay
        rests = [re.split(_COMMA, " ".join(cells)) for cells in rests]
        is_listing = separator == ":" and all(x[1:] for x in rests) and not are_clues(rests)
        reading.is_run = is_listing and (len(rows) == 1 or most(x[3:] for x in rests))
        is_open = is_listing and not reading.is_run
        is_open |= all(x[2:] and not are_clues([x[1:]]) for x in rows.values())  # go - went - gone
    else:
        is_scored = most(SCORE.fullmatch(x[0].strip()) for x in rests) and not first[0].isdecimal()
        is_counted = is_count([cells[0] for cells in rows.values()])
        is_grid = len(rows) > 1 and (separator in "\t|" or is_counted)
        is_clued = are_clues(rests) and (len(rows) > 1 or len(first) == 2)
        is_headed = layout.header and line == min(texts) and len(first) == 2
        are_words = not (is_scored or is_grid or is_clued or is_headed)
        is_open = are_words and len(rows) > 1 and all(len(x) == 1 and x[0].strip() for x in rests)
        reading.is_run = are_words and not (is_open and separator == ";")
        is_open &= reading.is_run and (reading.wants_clues or len(rests) < len(rows))
    if is_open:
        pair = Choice("word_column", 1, as_pair(first[0], ",".join(first[1:])))
        each = Choice("word_column", "all", as_words(rests[0] if separator == ":" else first))
        whole = Choice("separator", "none", as_words([entries[line]]))
        reading.ask(line, "this line can be read in several ways.", pair, each, whole)
    return separator


def _unshared(entries: Lines, reading: Reading) -> str:
    """No separator is sure. Lines are whole, but ask about any sign that they are not."""
    above = list(entries)[: preamble(list(entries))]  # Titles are asked about later.
    entries = {k: x for k, x in entries.items() if k not in above or x.islower()}
    (line, first), texts = next(iter(entries.items())), list(entries.values())
    labels, spaces = [x.partition(" ") for x in texts], [x.count(" ") for x in texts]
    if texts[1:] and all(SCORE.fullmatch(b) and not a.istitle() for a, _, b in labels):
        return " "
    split = {k: x for k, text in entries.items() if (x := re.split(_COMMA, text))[1:]}
    marks = {k: y for k, text in entries.items() if (y := re.search(_MARKS[": "], text))}
    doubtful = [x for x, form in _DOUBTFUL.items() if all(re.match(form, y) for y in texts)]
    is_ended = any(not cells[-1] for cells in split.values())
    if (is_ended or 2 * len(split) >= len(texts)) and not (doubtful and texts[1:]):
        reading.is_run = True
        return ""
    if doubtful and texts[1:]:
        word, clue = _split(first, _NAMED.get(doubtful[0], doubtful[0]))
        other = Choice("separator", doubtful[0], as_pair(word, clue))
    elif marks:
        line, mark = next(iter(marks.items()))
        pair = as_pair(mark.string[: mark.start()], mark.string[mark.end() :])
        other = Choice("separator", mark[0], pair)
    elif split:
        line = min(split)
        other = Choice("word_column", "all", as_words(split[line]))
    elif not texts[1:] and spaces[0] > 1 and reading.wants_clues:
        other = Choice("separator", "space", as_words(first.split()))
    elif texts[3:] and len(texts) % 2 == 0 and max(spaces[::2]) + 1 < min(spaces[1::2]):
        other = Choice("separator", "newline", as_pair(*texts[:2]))
        ends = [x[-1] in ".?!" or k + 1 not in entries for k, x in entries.items()]
        if any(ends[::2]) or not all(ends[1::2]):  # Neither stops nor gaps mark the pairs.
            text = "read each line as one entry. If every second line is a clue, use "
            reading.notes.append(Message((text, other, "."), line=line))
            return ""
    else:
        return ""
    whole = Choice("separator", "none", as_words([entries[line]]))
    reading.ask(line, "this line can be read in two ways.", other, whole)
    return ""


def _is_prose(entries: Lines, rows: Iterable[list[str]]) -> bool:
    """Whether most of the text is in long sentences that no word stands beside."""
    is_clued = (x[1:] and min(x[0].count(" "), x[-1].count(" ")) < 3 for x in rows)
    are_single = most(x[-1] == "." and ". " not in x for x in entries.values())
    if len(entries) > 1 and most(is_clued) and are_single:
        return False
    text = " ".join(entries.values())
    long = [x for x in entries.values() if x.count(" ") > 7 and re.search(r"(\b\w++ ){4}", x)]
    is_mostly_long = 2 * sum(map(len, long)) > len(text)
    is_listed = len(entries) > 1 and most(re.search(f"\t|{_MARKS[': ']}", x) for x in long)
    return is_mostly_long and not is_listed and bool(re.search(r"[^\W\d]{3}[.!?](\W|$)", text))


def _cells(text: str, separator: str) -> list[str]:
    text = re.sub(r'"[^"]*"', lambda x: re.sub("[,;|]", "", x[0][1:-1]), text.strip("| "))
    return re.split(_PATTERNS[separator], text) if separator else [text]


def _records(lines: Lines, delimiter: str, is_html: bool) -> Iterator[Record]:
    texts = list(lines.values())
    if delimiter == "|":  # A Markdown table has outer bars, and a rule.
        texts = [re.sub(r"^[-+=|:\s]*$|^\||\|$", "", text.strip()) for text in texts]
    for line, cells in split_records(texts, delimiter, list(lines)):
        yield Record(line, list(map(_without_html, cells)) if is_html else cells)


def _cut_texts(texts: Lines, reading: Reading) -> None:
    separator, is_stated = reading.separator, bool(reading.layout.separator)
    pattern = "" if is_stated else _PATTERNS.get(separator, "")
    labels = [text.partition(": ")[0] for text in texts.values()]
    rows: list[Record] = []
    is_labelled = labels[3:] and len(set(labels)) == 2 and labels == labels[:2] * (len(texts) // 2)
    if separator == "\n" or (separator == ":" and is_labelled):  # Q: ... and then A: ...
        cells = (x.partition(": ")[2] if is_labelled else x.rstrip(":") for x in texts.values())
        rows = [Record(k, [next(cells), next(cells, "")]) for k in list(texts)[::2]]
        for row in rows if re.fullmatch("(?i)q|question|clue|definition", labels[0]) else ():
            row.cells.reverse()
        reading.is_run, reading.faults = False, []
    else:
        between = re.escape(separator) if is_stated else f"{_COMMA}|{pattern or _COMMA}"
        for k, text in texts.items():
            tick()
            if not (separator or reading.is_run) or HEADING.match(text) or COMMENT.match(text):
                rows.append(Record(k, [text]))
            elif reading.is_run:
                rows += _run(k, text, between or "(?!)", k in reading.numbered)
            else:
                cuts = 0 if separator == "  " else 1
                parts = re.compile(pattern).split(text, cuts) if pattern else None
                rows.append(Record(k, parts or _split(text, separator)))
    reading.rows = _tidy(rows)


def _split(text: str, separator: str) -> list[str]:
    """A question keeps its mark and a label its bracket. A clue in brackets loses both."""
    word, found, clue = text.partition(separator)
    word += found[:1] * (separator in ("? ", ") "))
    clue = clue.removesuffix({"(": ")", "[": "]"}.get(separator, ""))
    return [word, clue] if found else [word]


def _run(line: int, text: str, pattern: str, is_numbered: bool) -> Iterator[Record]:
    """A line's words, which quotes keep whole. A label before them is a row of its own."""
    if label := re.match(r"([^,;:]+:)\s+(?=.*,)", text):
        yield Record(line, [label[1]])
        text = text[label.end() :]
    pattern += r"|\s(?=\d+[.)]\s)" * is_numbered  # 1. lion 2. tiger
    quoted = r""" *+(?:"([^"]+)"|“([^”]{1,999})”|'([^']+)') *"""
    items = ("".join(x).strip() for x in re.findall(rf"(?:{quoted}|(.*?))(?:{pattern}|$)", text))
    cells = [x[found.end() :] if (found := MARKER.match(x)) else x for x in items if x]
    cells = [x for x in cells if not re.fullmatch(r"\d+[.)]", x)] if is_numbered else cells
    if len(cells) > 2:
        cells[-1] = re.sub(r"^and |(?<=[a-z]{3})\.$", "", cells[-1])
    yield Record(line, cells)


def _without_markers(lines: Lines, reading: Reading) -> Lines:
    """The lines without the bullets or numbers that count them, and a first word without bold."""
    texts, found = {}, {}
    for k, line in lines.items():
        tick()
        text = _BOLD_START.sub(r"\1\2\3", line) if "**" in line or "](" in line else line
        text = texts[k] = text.strip()
        if marker := MARKER.match(text) or _COUNT.match(text):
            found[k] = marker
    doubtful = {k: x[x.lastindex].strip() for k, x in found.items() if x.lastindex}
    rests = {texts[k][found[k].end() :] for k in doubtful}  # 1 Kings and 2 Kings are one.
    if not (2 * len(rests) > len(_entries(texts)) and is_count(list(doubtful.values()))):
        found = {k: x for k, x in found.items() if k not in doubtful}
    if len(found) == 1 < len(texts) - 1 and texts[min(found)][0].isdecimal():  # 1. FC Köln
        found = {}
    reading.numbered |= found.keys()
    return texts | {k: texts[k][marker.end() :] for k, marker in found.items()}


def _without_copy_lines(texts: Lines) -> Lines:
    """Most lines may have a blank to copy the word on. In a clue, it is one to fill in."""
    bare = {k: found[1] for k, text in texts.items() if (found := _COPIED.match(text))}
    return texts | bare if 2 * len(bare) > len(texts) else texts


def _tidy(records: Iterable[Record]) -> list[Record]:
    rows = []
    for line, cells in records:
        tick()
        if any(cells := [" ".join(cell.split()) for cell in cells]):
            rows.append(Record(line, cells))
    return rows


def _without_html(cell: str) -> str:
    text = re.sub(_TAG, lambda tag: " " if tag[1] else "", re.sub(r"\[sound:[^][]*]", "", cell))
    return re.sub(r"&#?\w{1,9};", lambda entity: html.unescape(entity[0]), text)
