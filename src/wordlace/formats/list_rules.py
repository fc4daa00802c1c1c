"""How a word list is read: ordered rules, and a question where they leave two readings.

1. Cut lines into cells, at the stated separator or else at the one that they share.
2. Rows are entries, unless something marks them. A plain line in a plain list is a word.
3. Columns have the roles that the user or the header gives them, or else are word and clue.
4. Ask, rather than guess. Each question offers settings of `ListLayout` that answer it.
"""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise, permutations, takewhile
from typing import Any, Literal

from wordlace.core.messages import Choice, Fix, Message, some_of
from wordlace.core.options import Options, option
from wordlace.core.run import tick
from wordlace.formats.delimited import Record, declared_delimiter, split_records
from wordlace.letters import Alphabet


@dataclass(frozen=True, kw_only=True)
class ListLayout(Options):
    list_name: str | None = option(
        None, "Use one list of the file: a sheet, a column, a theme or a heading.", "NAME"
    )
    encoding: str | None = option(None, "The encoding of text files, if not detected.", "NAME")
    separator: str | None = option(None, "What ends a word: text, tab, newline or none.", "TEXT")
    word_column: str | int | None = option(None, "The column of words, or all.", "NAME|N")
    clue_column: str | int | None = option(None, "The column of clues, or none.", "NAME|N")
    header: bool | None = option(None, "Whether the list's first row is a header.")
    odd_lines: Literal["keep", "skip", "join"] | None = option(
        None, "For a line unlike the rest: keep it, skip it, or join it to the clue above."
    )


class Row(Record):
    role: Literal["entry", "header", "heading", "ignored"] = "entry"
    """A heading may name the list below it."""


ColumnRole = Literal["word", "clue", "score", "list", "option", "ignored"]
"""An option column holds one value for each list."""


@dataclass
class Reading:
    """What the caller knows of a list, and then what the rules make of it."""

    layout: ListLayout
    is_table: bool = False  # The file is sure to have columns.
    wants_clues: bool = True
    takes_passage: bool = False  # The caller has that option, so a question may offer it.
    list_column: str | None = None
    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    numbered: set[int] = field(default_factory=set)  # The lines that had a number or a bullet.
    column_roles: list[ColumnRole] = field(default_factory=list)
    unused: list[int] = field(default_factory=list)  # Columns that the user may miss.
    notes: list[Message] = field(default_factory=list)
    faults: list[Message] = field(default_factory=list)  # With any, the list is refused.

    def having(self, role: str) -> list[Row]:
        return [row for row in self.rows if row.role == role]

    def columns(self, role: ColumnRole) -> list[int]:
        return [k for k, own in enumerate(self.column_roles) if own == role]

    def column(self, role: ColumnRole) -> int:
        """The first with this role, or else -1, where every row's cell is empty."""
        return next(iter(self.columns(role)), -1)

    @property
    def entries(self) -> list[Row]:
        return self.having("entry")

    @property
    def is_run(self) -> bool:
        """Whether each line is a run of words, in no columns."""
        return self.layout.word_column == "all" and not self.is_table

    @property
    def header(self) -> list[str]:
        return next((row.cells for row in self.rows if row.role == "header"), [])

    def note(self, rows: Sequence[Record], template: str, *advice: str | Fix) -> None:
        """One note for all these rows, if there are any. They are quoted in place of `{}`."""
        if rows:
            self.notes.append(Message((template.format(_quoted(rows)), *advice), line=rows[0].line))

    def ask(self, row: Record, question: str, *answers: Choice) -> None:
        parts = (part for fix in answers for part in (f" {fix.label}: use ", fix, "."))
        self.faults.append(Message((question, *parts), line=row.line))


def apply_rules(given: Sequence[Record], is_cut: bool, known: Reading) -> Reading:
    """The reading of a text's lines, each in one cell, or of rows that come cut into cells."""
    reading = replace(known, is_table=known.is_table or is_cut, numbered=set(), notes=[], faults=[])
    rows = _cut_table(given, reading) if is_cut else _cut_text(given, reading)
    reading.rows = [Row(*row) for row in rows]
    _mark_rows(reading)
    if not reading.entries:
        return reading
    if reading.is_table and not reading.header:  # Before any question that would quote its row.
        _ask_if_header(reading)
    if not reading.layout.word_column and _are_all_words(reading):
        every = replace(known.layout, word_column="all")
        return apply_rules(given, is_cut, replace(known, layout=every, is_table=reading.is_table))
    if not reading.header:
        _ask_if_odd(reading)
        if not reading.is_table:
            _ask_if_header(reading)
        _ask_if_uncut(reading)
    _assign_columns(reading)
    return reading


# 1. Cut

_NAMED = {"tab": "\t", "\\t": "\t", "space": " ", "none": "", "comma": ",", "semicolon": ";"}
_NAMED |= {"pipe": "|", "colon": ":", "newline": "\n"}
_DELIMITERS = ("\t", "|", ";", ",")  # At these, the rules of CSV apply.
_DASH = r"(?!(?<=,) -\w)\s-++(?!>)|(?<!-)--++(?!>)|(?<=\w)-\s|—|(?<!\d)–|–(?!\d)"
_COLON, _EQUALS = r"：|:(?!\d|//)|(?<!\d):(?=\d)", r"[=＝]>?|-+>|[~→⇒↔]|(?<!\.)\.{4,}+(?!$)"
# These cut a line once, since a clue may have more of them.
_MARKS = {" - ": _DASH, ":": _COLON, "=": _EQUALS, ": ": f"{_DASH}|{_COLON}|{_EQUALS}"}
_GAPS = {"、": r"[，、；،]|\s[•·]\s", "  ": r"\s\s++"}
_COMMA = r"(?<!\d),(?! -\w)|(?<=\d),(?!\d{3}(?!\d)|[\d ,]{0,9}\))"  # Not 1,000 or (3,5).
_PATTERNS = {"\t": "\t", "|": r"\|", ";": ";", **_GAPS, **_MARKS, ",": _COMMA}
_COMMAS = "|".join(_PATTERNS[x] for x in ",;、|\t")

_BULLET = r"(?:[-*+–—>]\s|o\t|[•·‣⁃■-◿☐-☒★☆♦✓✔❖➔-➾→①-⑳\ue000-\uf8ff]|[☀-➿🌀-🫸]\W*?\s)\s*"
_ORDINAL = r"\(?\d{1,9}(?:\.?\)|[.．、）](?!\d))\s*"
_ORDINAL += r"|\d{1,3}(?:[a-dAD][.)]|[- ]?(?i:across|down)[.):])\s+"
MARKER = rf"(?:(?:{_BULLET})?\[[ xX]?\]\s*|{_BULLET}|{_ORDINAL})(?=\S)"
# These may belong to the word, as in 7 Up or E. coli, unless they count through the list.
_COUNT = (
    r"(?:#?(\d{1,9})(?:\s*+[-–:]\s*+(?=\D)|\s+(?!(?i:across|down)$))|\(?([A-Za-z]|[ivx]+|[IVX]+)[.)]\s+"
    r"|([-*](?=\w)|[§Øü]\s+|o\s\s+))(?=\S)"
)
_ROMAN = [x + y for x in ("", "x", "xx") for y in re.split(",", ",i,ii,iii,iv,v,vi,vii,viii,ix")]
MARKDOWN = r"(?<!\w)\*\*(\w[^*]*+)\*\*|\[([^][]++)]\(http\S{1,999}\)"
_LABEL = r"^\w+: |:$"  # `Q: ` and `A: `, or a word that has its clue on the next line.
_TAG = r"(?i)</?(?:(br|div|p|li)|[abiu]|em|strong|span|font|img|su[bp]|[ou]l)\b[^<>]*>"
_ANKI = r"#(separator|html|tags|columns|deck|notetype|if matches|\w+ column):(.*)"


def _cut_text(given: Sequence[Record], reading: Reading) -> list[Record]:
    """The separator is the user's, or the header's, or the one that the entries share."""
    lines, is_html = _obey_declarations(given, reading)
    texts = without_markers(lines := _one_entry_to_a_line(lines, reading), reading.numbered)
    entries, stated = _deciding(texts, reading), reading.layout.separator
    cuts = ((x, line.first.replace('"', "").split(x)) for line in lines[:12] for x in _DELIMITERS)
    headed = [x for x, cells in cuts if _is_header(cells, x == "\t") and cells[1:]]
    if stated:
        reading.separator = _NAMED.get(stated.lower(), stated)
    elif reading.is_table or headed:
        reading.separator = headed[0] if headed else _shared(entries, _DELIMITERS, True) or ","
    elif _by_turns([re.findall(_LABEL, line.first) for line in texts]):
        reading.separator = "\n"
    elif _have_counts(entries):
        reading.separator = " "
    else:
        reading.separator = _shared(entries, _PATTERNS) or _shared(entries, "\t", True)
        _ask_if_prose(entries, reading)
        _ask_if_by_turns(texts, reading)
    if reading.is_run or reading.separator not in _DELIMITERS:
        return _tidy(_split(texts, reading))
    rows = split_records([x.first for x in lines], reading.separator, [x.line for x in lines])
    if is_html == "true" or (reading.separator == "\t" and not (headed or is_html)):  # Flashcards.
        rows = [Record(k, list(map(_without_html, cells))) for k, cells in rows]
    return _cut_table(rows, reading)


def _cut_table(given: Sequence[Record], reading: Reading) -> list[Record]:
    """It comes cut, but a single column may hold lines such as `lion - a big cat`."""
    rows, stated = without_markers(_tidy(given), reading.numbered), reading.layout.separator
    if any(row.cells[1:] for row in rows) or not reading.is_table:
        return rows
    if stated:
        return rows if reading.separator else _cut_text(rows, reading)
    reading.separator = _shared(_deciding(rows, reading), _MARKS)
    return _tidy(_split(rows, reading)) if reading.separator else rows


def _obey_declarations(given: Sequence[Record], reading: Reading) -> tuple[list[Record], str]:
    """The lines without what Excel, Anki or Hunspell says of its file; and what it says of HTML."""
    lines, top, said = list(given), [line.first for line in given[:12]], dict[str, Any]()
    anki = {x[1]: x[2].strip() for line in top if (x := re.fullmatch(_ANKI, line))}
    if delimiter := declared_delimiter(top):
        lines, said = lines[1:], {"separator": delimiter}
    elif anki:  # Its fields are the columns that it does not keep for itself.
        own = {value for key, value in anki.items() if key.endswith(" column")}
        front = next(k for k in range(1, 14) if str(k) not in own)
        lines = [line for line in lines if not re.fullmatch(_ANKI, line.first)]
        said = {"separator": anki.get("separator"), "header": False}
        said |= {"word_column": front, "clue_column": front + 1}
    elif sum(bool(re.match(r"\w+/[A-Z]+$", x)) for x in top) > 1 and top[0].isdecimal():
        lines = [Record(k, [re.sub(r"([/\t]| \w\w:).*", "", x)]) for k, (x,) in lines[1:]]
    said = {name: value for name, value in said.items() if getattr(reading.layout, name) is None}
    reading.layout = replace(reading.layout, **said)
    return lines, anki.get("html", "").lower()


def _one_entry_to_a_line(lines: list[Record], reading: Reading) -> list[Record]:
    """Break up Quizlet's `a,b;c,d;e,f`, and numbered columns such as `1. lion  6. tiger`."""
    if len(lines) == 1 and re.fullmatch(r"([^,\t;]++[,\t][^;]++(;|$)){3,}", lines[0].first):
        reading.is_table = True
        return [Record(k, [x]) for k, x in enumerate(lines[0].first.split(";"), 1) if x]
    between = r"(?<=[^\s,;|])[,;|\s]++(?<=\s)(?=(?:\d{1,3}[.)]|[•☐□])\s++\S)"
    parts = {k: re.split(between, x) for k, (x,) in lines if re.match(MARKER, x.lstrip())}
    if reading.is_table or not _half(x[1:] for x in parts.values()):
        return lines
    return [Record(k, [x]) for k, cells in lines for x in parts.get(k, cells)]


def without_markers(rows: Sequence[Record], numbered: set[int]) -> list[Record]:
    """Each first cell without its bold, or its bullet or number. Those lines join `numbered`."""
    bold, marker = re.compile(rf"^([\W\d]{{0,9}}?)(?:{MARKDOWN})"), re.compile(f"{MARKER}|{_COUNT}")
    texts = [bold.sub(r"\1\2\3", row.cells[0]).strip() for row in rows]
    markers = {k: found for k, text in enumerate(texts) if (found := marker.match(text))}
    counts = {k: x[x.lastindex].strip() for k, x in markers.items() if x.lastindex}
    rests = {texts[k][markers[k].end() :] for k in counts}  # 1 Kings and 2 Kings are one.
    if not _is_count([*counts.values()]) or 2 * len(rests) <= [*map(_mark, rows)].count("entry"):
        markers = {k: x for k, x in markers.items() if k not in counts}
    if len(markers) == 1 < len(rows) - 1 and texts[min(markers)][0].isdecimal():  # 1. FC Köln
        markers = {}
    for k, found in markers.items():
        texts[k] = texts[k][found.end() :]
        numbered.add(rows[k].line)
    return [Record(k, [text, *cells[1:]]) for text, (k, cells) in zip(texts, rows, strict=True)]


def _shared(lines: Sequence[Record], separators: Iterable[str], is_sure: bool = False) -> str:
    """Of those on half the lines: a tab, or the one on most lines, or the leftmost.

    One line is enough if the separator `is_sure` to be among them. Otherwise spaces, and a comma
    before a space, come last, since any phrase may have them.
    """
    step = 1 if is_sure else len(lines) // _SAMPLE | 1  # Odd, to see both of two lines by turns.
    texts, ranks = [re.sub(r'"[^"]*"', '""', line.first) for line in lines[::step]], {}
    for separator in separators:
        tick()
        searches = list(map(re.compile(_PATTERNS[separator]).search, texts))
        if (found := list(filter(None, searches))) and (is_sure or _half(searches)):
            is_weak = all(x.string.startswith((", ", "  "), x.start()) for x in found)
            order = -len(found), separator == ": ", sum(x.start() for x in found)
            ranks[separator] = order if is_sure else (separator != "\t", is_weak, *order)
    return min(ranks, key=ranks.__getitem__, default="")


def _have_counts(lines: Sequence[Record]) -> bool:
    """Whether all are such as `the 3141592`. Few lines with small numbers are such as `Area 51`."""
    pairs = [line.first.partition(" ")[::2] for line in lines]
    is_large = len(dict(pairs)) > 100 or any(len(count) > 6 for _, count in pairs)
    return len(pairs) > 1 and is_large and all(re.fullmatch(SCORE, count) for _, count in pairs)


def _without_html(cell: str) -> str:
    text = re.sub(_TAG, lambda tag: " " if tag[1] else "", re.sub(r"\[sound:[^][]*]", "", cell))
    return re.sub(r"&#?\w{1,9};", lambda entity: html.unescape(entity[0]), text)


def _split(lines: Sequence[Record], reading: Reading) -> Iterator[Record]:
    separator, is_stated = reading.separator, bool(reading.layout.separator)
    if separator == "\n":  # Labels such as `Q:` and `A:` may tell which line has the clue.
        texts = (re.sub(_LABEL, "", line.first) for line in lines)
        labels = [label for line in lines[:1] for label in re.findall(_LABEL, line.first)]
        step = -1 if "clue" in map(role_of, labels) else 1
        yield from (Record(x.line, [next(texts), next(texts, "")][::step]) for x in lines[::2])
        return
    pattern = (not is_stated and _PATTERNS.get(separator)) or _literally(separator)
    between = pattern if is_stated or separator in ("\t", "|") else f"{pattern}|{_COMMAS}"
    has_labels = separator == ":" and any("," in line.first for line in lines)
    cuts = 0 if separator in _GAPS or (is_stated and not lines[1:]) else 1
    for line in lines:
        if _mark(line) != "entry":
            yield line
        elif reading.layout.word_column == "all":
            yield from _words_of(line, between, has_labels)
        else:
            cells = re.split(pattern, line.first, maxsplit=cuts)
            cells[-1] = cells[-1].removesuffix({"(": ")", "[": "]"}.get(separator, ""))
            yield Record(line.line, cells)


def _literally(separator: str) -> str:
    """A question keeps its mark, and a label its bracket."""
    return {"": "(?!)", "? ": r"(?<=\?) ", ") ": r"(?<=\)) "}.get(separator, re.escape(separator))


def _words_of(line: Record, between: str, has_labels: bool) -> Iterator[Record]:
    """Quotes keep a phrase whole. A label before the words is a heading of its own."""
    text = line.first
    if (label := re.match(r"([^,;:]+:)\s+", text)) and (has_labels or "," in text):
        yield Record(line.line, [label[1]])
        text = text[label.end() :]
    word = r""" *+(?:"([^"]+)"|“([^”]{1,999})”|'([^']+)') *|(.*?)"""
    cells = ["".join(x).strip() for x in re.findall(f"(?:{word})(?:{between}|$)", text)]
    if len(cells := list(filter(None, cells))) > 2:
        cells[-1] = re.sub(r"^and |(?<=[a-z]{3})\.$", "", cells[-1])
    yield Record(line.line, cells)


def _tidy(records: Iterable[Record]) -> list[Record]:
    rows = (Record(k, [" ".join(cell.split()) for cell in cells]) for k, cells in records)
    return [row for row in rows if row.filled]


# 2. Rows

# Where two columns claim a role, the name that comes first here has it.
_NAMES = {
    "word": """word answer solution term entry entries vocabulary vocab phrase keyword wordlist
    palabra respuesta mot reponse wort worter begriff antwort losung woord woorden parola parole
    palavra kelime slowo haslo ord слово слова 単語 单词 词语 단어 name""",
    "clue": """clue hint definition meaning description question q translation pista definicion
    significado indice hinweis frage erklarung bedeutung omschrijving aanwijzing definizione indizio
    dica ipucu opis подсказка определение 意味 意思 뜻""",
    "list": "puzzle theme topic category title list",
    "score": "score rating frequency count",
    "aside": "no nr number id level difficulty type pos example sentence note tag week unit year",
    "side": """column field front back animal country capital state element symbol item fact synonym
    antonym opposite english spanish french german italian portuguese dutch latin
    russian chinese mandarin japanese korean arabic hindi urdu polish turkish greek hebrew welsh
    irish swedish danish norwegian finnish czech hungarian romanian ukrainian vietnamese thai
    indonesian tagalog swahili espanol ingles francais anglais deutsch englisch italiano""",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_RANKS = {name: rank for rank, name in enumerate(_ROLES)}
_TERMS = "week|wk|unit|lesson|list|chapter|module|spellings?|semana|semaine|woche|unidad|lektion"
_SERIES = rf"(?i)(spelling )?({_TERMS}|puzzle|set|group|level|day|word) ?#?\d+|.+ words"
_TITLE = rf"(?i)\b({_TERMS}) ?#?\d|\b(spellings|vocabulary|word ?(list|search))$|^words$"
_TITLE += r"|\b(challenge|bonus|extra|review|sight|spelling|vocab(ulary)?) (words|list)$"
_BLANKS = r"(?=[^_]*:|Name|Date|NAME|DATE)(\s*+([^\W_]++ ?){1,2}:?\s*+_{3,}+)+"
"""Such as `Name: ____ Date: ____`."""
_FOOTER = r"©|https?://|www\.|(?i:page) \d+ of \d+$"
COMMENT = rf"(#+|//)\s|```|{_FOOTER}|([-=_*~]{{3,}}|•|\d+[.)]|{_BLANKS})\s*$"
_UNMARKED = re.compile(rf"(?!{_FOOTER})[^\W\d_][^:_]*+")  # A quick test, which most rows pass.


@lru_cache(maxsize=1024)
def named(cell: str) -> tuple[str, int]:
    """The role that a heading such as `CLUES:` or `Spelling words (20)` names, and its rank."""
    text = Alphabet(strip_accents=True).fold(re.sub(r"\(.*\)", "", cell[:60])).lower()
    parts = re.findall(r"[^\W\d_]+", text)
    if parts[1:] in (["list"], ["text"], ["name"]) and parts[0] in _ROLES:
        parts.pop()
    if not parts or parts[0] in ("a", "an", "the", "to"):
        return "aside" * (cell.strip() == "#"), 0
    for name in (parts[-1], parts[-1].removesuffix("s")) if len(parts) <= 2 else ():
        if name in _ROLES:  # A name may be a pupil's, so it comes last of all.
            return _ROLES[name], _RANKS[name] + len(_RANKS) * (len(parts) + 2 * (name == "name"))
    opening = " ".join(parts[:4])  # Such as "what it means".
    is_clue = re.search(r"\b(clue|hint|mean(ing)?|defin\w+n)s?\b", opening)
    return "clue" if is_clue else "", 5 * len(_RANKS)


def role_of(cell: str) -> str:
    return named(cell)[0]


def name_key(name: str) -> str:
    """Names that differ only in case, spaces or punctuation are one name."""
    return re.sub(r"[\s'’_:!?]+|[-.,](?!\d)", "", name.casefold())


def _mark(row: Record) -> Literal["entry", "heading", "ignored"]:
    """What a row's own signs make of it. A blank in a clue is no sign."""
    tick()
    if _UNMARKED.fullmatch(" ".join(row.cells).strip()):
        return "entry"
    first, *rest = [*filter(None, map(str.strip, row.cells))] or [""]
    if not rest and re.match(r"#+ .|\[.+]$|.+:$", first):
        return "heading"
    is_clued = rest and "___" not in first and "___" in rest[-1] and rest[0].strip("_ ")
    text = " ".join([first, *rest])
    is_comment = re.match(COMMENT, text.replace("_", "") if is_clued else text)
    return "ignored" if is_comment and not (first == "#" and rest) else "entry"


def _deciding(rows: Sequence[Record], reading: Reading) -> list[Record]:
    """The rows that have a say in how a list is read: the numbered, or all that are no titles."""
    entries = [row for row in rows if _mark(row) == "entry"]
    if _half(row.line in reading.numbered for row in entries):
        return [row for row in entries if row.line in reading.numbered]
    first, *others = _paragraphs(entries)
    return entries[1:] if others and len(first) == 1 == first[0].filled else entries


def _mark_rows(reading: Reading) -> None:
    """Signs come first, then a header of known names, then titles, then what the user says."""
    for row, below in pairwise([*reading.rows, Row(0, [])]):
        row.role = "heading" if row.filled == 1 and below.first[:3] == "===" else _mark(row)
    if not (rows := reading.entries):
        return
    if header := _header(rows, reading):
        for row in rows:
            if row.line < header.line or (row.cells == header.cells and row.filled > 1):
                row.role = "ignored"
        header.role, reading.is_table = "header", True
        return
    for row in _headings(rows, reading):
        row.role = "ignored" if row.first.lower() in ("across", "down") else "heading"
    _skip_or_join(reading)
    if reading.layout.header is False and (reading.layout.separator or rows[-1].filled == 1):
        rows[0].role = "entry"  # Otherwise the user spoke of the columns' first row, not a title.
    for top in reading.entries[:1] if reading.layout.header else ():
        is_first = top is rows[0] and (reading.is_table or reading.rows[0].role != "heading")
        if is_first or top.filled > 1:  # Or else the user meant the title above it.
            top.role = "ignored" if top.filled == 1 < rows[-1].filled else "header"


def _skip_or_join(reading: Reading) -> None:
    rows = reading.entries
    if reading.layout.odd_lines == "skip":
        for row in _odd_lines(rows, reading) + _titles(rows, reading):
            row.role = "heading" if row.filled == 1 else "ignored"
    elif reading.layout.odd_lines == "join":
        lines = {row.line for row in _odd_lines(rows, reading) if row is not rows[0]}
        for above, row in reversed([*pairwise(rows)]):
            above.cells[-1] += f" {' '.join(row.cells)}" if row.line in lines else ""
        reading.rows = [row for row in reading.rows if row.line not in lines]


def _header(rows: list[Row], reading: Reading) -> Row | None:
    """A row near the top that names its columns. Only narrower rows, its titles, are above it."""
    layout = reading.layout
    if layout.header is False or reading.is_run:
        return None
    stated = {layout.word_column, layout.clue_column, reading.list_column} - {None, "none", "all"}
    given = {name_key(x) for x in map(str, stated) if not x.isdecimal()}
    wide = [row for row in rows[:12] if row.filled > 1 and not row.first.endswith(":")]
    is_table = reading.is_table or reading.separator in ("\t", "|")
    for k, row in enumerate(wide or rows[:2]):
        is_widest = all(x.filled + (x is not rows[0]) < row.filled for x in wide[:k])
        may_head = row.line not in reading.numbered and (reading.is_table or row is not rows[-1])
        # Three names or more, which alone have capitals, head a list each.
        are_lists = is_table and row.filled > 2 and _stands_out(row, wide[1:])
        is_named = are_lists or _is_header(row.cells, is_table if wide else reading.is_table)
        if given & set(map(name_key, row.cells)) or (is_widest and may_head and is_named):
            return row
    return None


def _is_header(cells: Sequence[str], is_table: bool) -> bool:
    """Whether cells are all known names. In a table, a name for words or clues may be enough."""
    cells = [cell.strip() for cell in cells if cell.strip()]
    roles = set(map(role_of, cells))
    if len(cells) < 2:
        return is_table and bool(re.fullmatch(r"(?i)(spelling |vocab\w* )?words?", "".join(cells)))
    if all(re.fullmatch(_SERIES, x) for x in cells) or ("" not in roles and roles != {"aside"}):
        return True
    is_plain = any(re.fullmatch(r"(?i)(word|clue)(s| 1)?:?|#|no\.", cell) for cell in cells)
    is_entry = _kind(cells[1:2]) == "clues" or any(re.fullmatch(SCORE, cell) for cell in cells)
    if {"word", "clue"} <= roles:
        return is_table or "Word" in cells
    return is_table and is_plain and not is_entry


def _headings(rows: list[Row], reading: Reading) -> list[Row]:
    """The lines above the numbers or the clues, and those such as `Week 3` that are set apart."""
    numbered, paragraphs = reading.numbered, _paragraphs(rows)
    lone = [row for row in rows if row.filled == 1 and row.line not in numbered]
    found, heads = _titles(rows, reading), {x[0].line for x in paragraphs if paragraphs[1:]}
    if _half(row.line in numbered for row in rows):
        heads &= {row.line for row, below in pairwise(rows) if below.line in numbered}
        found += takewhile(lambda row: row.line not in numbered, rows)
        found += [x for x in lone if x.line in heads or x.first.lower() in ("across", "down")]
    elif heads and lone == paragraphs[0] and not (lone[1:] or lone[0].first.islower()):
        found += lone
    elif not (_is_clued(rows, reading) or reading.layout.list_name):
        found = [row for row in found if row.line in heads]
        return found if found[:1] == rows[:1] and (found[1:] or not paragraphs[0][1:]) else []
    return found


def _paragraphs(rows: Sequence[Record]) -> list[Sequence[Record]]:
    """Rows between gaps. In a list that is double spaced, a gap is wider still."""
    steps = [below.line - row.line for row, below in pairwise(rows)]
    step = max(1, min(steps)) if steps[1:] or (steps and rows[1].filled == 1) else 1
    starts = [k for k, own in enumerate(steps, 1) if own > step]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _titles(rows: list[Row], reading: Reading) -> list[Row]:
    """The lines that read like `Week 3` or `Spelling words`, unless most do."""
    lone = [row for row in rows if row.filled == 1 and row.line not in reading.numbered]
    found = [row for row in lone if re.search(_TITLE, row.first) and not row.first.islower()]
    return found if 2 * len(found) <= len(rows) else []


def _odd_lines(rows: list[Row], reading: Reading) -> list[Row]:
    """Those with no number or no clue, or that a gap sets apart, or a sentence or a title such as
    `Week 3` among single words."""
    is_numbered = _half(row.line in reading.numbered for row in rows)
    is_clued, paragraphs = _is_clued(rows, reading), _paragraphs(rows)
    may_wrap = is_clued and not (reading.is_table or reading.layout.separator)
    are_single = most(" " not in row.first for row in rows)
    are_small = most(row.first.islower() for row in rows)
    heads = {x[0].line for x in paragraphs if paragraphs[1:]}
    preamble = paragraphs[0] if len(paragraphs[0]) < min(4, len(paragraphs[:2][-1])) else []
    is_plain = not heads and all(row.filled == 1 for row in rows)
    titles = {row.line for row in _titles(rows, reading) if not is_plain}

    def is_odd(above: Row, row: Row) -> object:
        tick()
        text, is_lone = row.first, row.filled == 1
        if is_numbered or row.line in titles:
            return row.line not in reading.numbered
        if is_lone and may_wrap and (re.search(r" |\.$", text) or above.cell(1).count(" ") > 6):
            return True
        if text.islower() or not (is_lone or may_wrap):
            return False
        if is_lone and is_clued:
            return row is rows[0] or row.line in heads or (are_small and may_wrap)
        is_remark = is_lone and are_single and re.fullmatch(r"(\S++ ){3,}+\S*[.!?]", text)
        is_apart = preamble == [row] or (are_small and (row in preamble or row.line in heads))
        is_title = is_lone and are_single and " " in text and re.search(_TITLE, text)
        return is_apart or is_title or (is_remark and not text.istitle())

    return [row for above, row in pairwise([Row(0, []), *rows]) if is_odd(above, row)]


def _is_clued(rows: Sequence[Record], reading: Reading) -> bool:
    has_more = _half(row.filled > 1 for row in rows) and reading.layout.word_column != "all"
    return has_more and _kind([row.cell(1) for row in rows]) != "numbers"


# 3. Columns

# An exponent needs its sign, as programs write it: 2E5 may be a room or a class.
NUMBER = r"[-+]?(?:\d{1,18}(?:\.\d*)?|\.\d+)(?:[eE][-+]\d\d?)?"
SCORE = rf"({NUMBER}|[-+]?\d{{1,18}}(?:,\d{{3}}){{1,5}}(?:\.\d*)?)(?: ?(?:#|//).*)?"
_NO_SCORE = r"(?i:#?n/?a|nan|null|none|[-?]+)"

Columns = dict[int, list[str]]
"""The filled cells of each column that has no role yet."""


def _columns_of(rows: Sequence[Record]) -> Columns:
    """All but a first column that only counts the rows."""
    columns: Columns = {}
    for row in rows:
        tick()
        for k, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(k, []).append(cell)
    labels = [cell.lstrip("#") for cell in columns.get(0, [])]
    counter = r"(?i)\W|o|\(?(\d+|\w|[ivx]+)[.)]|\d{1,3}[- ]?(across|down)"
    is_counter = _is_count(labels) and labels[0].isdecimal()  # Letters may be answers.
    if len(columns) > 1 and (is_counter or all(re.fullmatch(counter, x) for x in labels)):
        columns.pop(0, None)
    return dict(sorted(columns.items()))


def _are_all_words(reading: Reading) -> bool:
    """Whether the separator only parts words from each other. If it may, ask."""
    layout, separator, header = reading.layout, reading.separator, reading.header
    rows = _deciding(reading.entries, reading)
    if is_mark := separator in _MARKS and not layout.separator:
        between = _COMMAS if separator == ":" else _MARKS[separator]
        rows = [Record(x.line, [x.cell(0), *re.split(between, x.cell(1))]) for x in rows]
    row = next((row for row in rows if row.filled > 1), Record(0, []))
    columns = [k for k in _columns_of(rows) if row.cell(k)][:12]  # The rest may be stray notes.
    kinds = [_kind([row.cell(k) for row in rows]) for k in columns]
    is_pair, are_alike = len(kinds) == 2, len(set(kinds)) == 1
    has_clues = {"clues", "numbers", "labels"} & set(kinds[1:]) - set(kinds[:1])
    is_ragged = len({row.filled for row in rows}) > 1
    is_named = {*map(role_of, header)} & {"word", "clue", "side", "list"}
    is_typed = separator in (",", ";", *_GAPS) and not (reading.is_table or layout.separator)

    if header[1:] and all(re.fullmatch(_SERIES, cell) for cell in header if cell):
        return True  # A column for each list.
    if reading.list_column:  # A row for each list.
        return not header and len(kinds) > 3
    if len(kinds) < 2 or is_named or layout.clue_column or reading.faults:
        return False
    if is_mark and (has_clues or sum(row.filled for row in rows) < 3 * len(rows)):
        return False  # Only `Birds: owl, wren` and `go - went - gone` may be more words.
    if len(rows) == 1 and not header:  # A single line.
        return not (has_clues and (is_pair or kinds[1] == "numbers"))
    if are_alike and not reading.wants_clues and most(row.filled > 1 for row in rows):
        return True  # A search takes every column.
    if is_typed and not is_pair and (are_alike or (is_ragged and not has_clues)):
        return True  # Typed lines of three words or more.
    if header and not layout.header and not is_pair and are_alike:
        return True  # Lists under names that their capitals mark.
    if has_clues or (is_pair and (header or separator == ";" or not is_typed)):
        return False  # A word and its clue or score.

    typed, k = next(x for x in reading.entries if x.line == row.line), columns[0]
    pair = _pair("word_column", k + 1, typed.cell(k), typed.cell(k + 1))
    each = _words("word_column", "all", row.cells[k + (separator == ":") :])
    whole = _words("separator", "none", [f"{separator.rstrip()} ".join(typed.cells)])
    answers = [pair, each] if reading.is_table or layout.separator else [pair, each, whole]
    reading.ask(row, "this line can be read in several ways.", *answers)
    return False


def _assign_columns(reading: Reading) -> None:
    layout, header, rows = reading.layout, reading.header, reading.entries
    roles = reading.column_roles = ["ignored"] * max(len(row.cells) for row in reading.rows)
    free = _columns_of(rows)

    def give(role: ColumnRole, columns: Sequence[int], most: int | None = 1) -> None:
        if role not in roles and (role, layout.clue_column) != ("clue", "none"):
            for k in columns[:most]:
                roles[k] = role
                free.pop(k, None)

    def claims(role: str) -> list[int]:
        found = [k for k, x in enumerate(header) if role_of(x) == role and roles[k] == "ignored"]
        return sorted(found, key=lambda k: (named(header[k])[1], -len(set(free.get(k, [])))))

    give("word", _stated(reading, layout.word_column))
    give("clue", _stated(reading, layout.clue_column))
    give("list", _stated(reading, reading.list_column))
    if layout.word_column == "all":
        give("word", [*free], most=None)
        return
    # Word 1, Word 2, Word 3; or Word, Clue, Word, Clue.
    stems = {k: re.sub(r"\d+", "", name_key(header[k])) for k in claims("word")}
    give("word", [k for k in stems if stems[k] == next(iter(stems.values()))], most=None)
    give("clue", claims("clue"), most=roles.count("word") or 1)
    give("score", claims("score"))
    give("list", claims("list") if "word" in roles else [])
    if "word" not in roles:
        give("word", [k for k in free if k not in claims("aside")] or [*free] or [0])
        _ask_if_reversed(reading, free)
    word = roles.index("word")
    is_scored = _kind(free.get(word + 1, [])) == "numbers" != _kind([x.cell(word) for x in rows])
    may_score = not header and reading.separator not in _MARKS
    give("score", [word + 1] if is_scored and may_score else [])
    if "score" in roles and not header and reading.separator == ";":
        return  # A constructor's list, perhaps with remarks.
    _join_clues(reading, free)
    _mark_options(reading, free)
    if "clue" not in roles and layout.clue_column is None:
        others = claims("aside") + claims("list")
        give("clue", _likely_clues(reading, {k: x for k, x in free.items() if k not in others}))
    reading.unused = [*free] if layout.clue_column is None else []


def _join_clues(reading: Reading, free: Columns) -> None:
    """Cells past the usual width are the rest of a clue whose commas were not quoted."""
    separator, roles, rows = reading.separator, reading.column_roles, reading.entries
    if separator not in (",", ";"):
        return
    is_typed = not reading.is_table and _kind(free.get(1, [])) == "clues"
    usual = 2 if is_typed or most(not row.cells[2:] for row in rows) else len(roles)
    width = max(
        [len(reading.header) or usual] + [k + 1 for k, x in enumerate(roles) if x != "ignored"]
    )
    if wide := [row for row in rows if any(row.cells[width:])]:
        if roles[width - 1] in ("word", "list") or "clue" in roles[: width - 1]:
            cause = f"this row has too many cells. Quote a cell that holds {separator!r}."
            reading.ask(wide[0], cause)
        reading.note([] if is_typed else wide, "read the end of {} as one clue.")
    for row in wide:
        row.cells[width - 1 :] = [f"{separator} ".join(filter(None, row.cells[width - 1 :]))]
    for k in range(width, len(roles)):
        free.pop(k, None)
    del roles[width:]
    other = ",;".replace(separator, "")
    for row in [x for x in rows if len(x.cells) == 1 < width and other in x.first][:1]:
        reading.ask(row, f"this row has {other!r} where the others have {separator!r}. Use one.")


def _likely_clues(reading: Reading, free: Columns) -> list[int]:
    """Of several columns, levels, numbers, examples and stray notes are no clues."""
    rows, word, left = reading.entries, reading.column("word"), [*free]
    if left[1:] or reading.header:
        top, unlikely = rows[:12], ["labels"] + ["numbers"] * (len(left) > 1)
        left = [k for k in left if _kind(free[k]) not in unlikely]
        left = [k for k in left if not most(x.cell(word) in x.cell(k).split()[1:] for x in top)]
        left = [k for k in left if 2 * len(free[k]) > len(rows)] or left
    if left[1:] and reading.wants_clues:
        row = max(rows, key=lambda row: row.filled)
        pairs = (_pair("clue_column", k + 1, row.cell(word), row.cell(k)) for k in left[:5])
        none = Choice("clue_column", "none", "No clues")
        reading.ask(row, "which column has the clues?", *pairs, none)
    return left


def _stated(reading: Reading, given: str | int | None) -> list[int]:
    """The column that the user means, by its heading or its number from 1."""
    if given in (None, "none", "all"):
        return []
    places = {str(k + 1): k for k in range(len(reading.column_roles))}
    if isinstance(given, str):
        places |= {name_key(x): k for k, x in reversed([*enumerate(reading.header)])}
    if (k := places.get(name_key(str(given)))) is None:
        top = some_of(reading.header or reading.rows[0].cells, 10)
        cause = f"numbered {given}" if str(given).isdecimal() else f"named {given!r}"
        reading.faults.insert(0, Message((f"no column is {cause}. The top row has {top}.",)))
        return []
    if reading.column_roles[k] == "word":
        reading.faults.append(Message((f"{given!r} is already the column of words.",)))
        return []
    return [k]


def _mark_options(reading: Reading, free: Columns) -> None:
    """Beside the names of lists, a column with one value for each list is about the list."""
    header, body, group = reading.header, reading.entries, reading.column("list")
    name = ""  # An empty cell repeats the name above it.
    names = [name := name_key(row.cell(group)) or name for row in body]
    words = sum(x.cell(k).count(",") + 1 for k in reading.columns("word")[:3] for x in body)
    if header and words > (len(set(names)) if group >= 0 else 2):
        clues = reading.columns("clue") if group >= 0 and reading.layout.clue_column is None else []
        clues = [k for k in clues if not name_key(header[k]).startswith("clue")]
        for k in [k for k in free if any(header[k : k + 1])] + clues:
            values = {(x, row.cell(k)) for x, row in zip(names, body, strict=True) if row.cell(k)}
            if len(values) == len(dict(values)):
                reading.column_roles[k] = "option"
                free.pop(k, None)


# 4. Ask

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
    "-": r"\w+-\w+ \w",
}


def _ask_if_prose(lines: Sequence[Record], reading: Reading) -> None:
    """Ask if most of the text is in long sentences that no word stands beside."""
    texts, separator = [line.first for line in lines], reading.separator
    long = [x for x in texts if x.count(" ") > 7 and re.search(r"(\b\w++ ){4}", x)]
    has_stops = any(re.search(r"[^\W\d]{3}[.!?](\W|$)", x) for x in texts)
    if reading.layout.word_column or not has_stops or 2 * len("".join(long)) <= len("".join(texts)):
        return
    are_single = most(x[-1] == "." and ". " not in x for x in texts)
    if texts[1:] and separator and (are_single or separator not in (",", ";", "  ")):
        return
    keys = Choice("passage", None, "A word search or crisscross of its key words")
    whole = Choice("separator", "none", "Each line as one entry")
    pair = Choice("word_column", 1, "A word and its clue on each line")
    answers = [keys] * reading.takes_passage + [whole] + [pair] * bool(separator and texts[1:])
    reading.ask(lines[0], "this is a passage of prose, not a list of words.", *answers)


def _ask_if_by_turns(lines: Sequence[Record], reading: Reading) -> None:
    """Ask if every second line has a number, or a clue that a stop or a gap ends."""
    if reading.separator or reading.layout.word_column or len(lines) < 4:
        return
    texts, ends = [line.first for line in lines], {x[-1].line for x in _paragraphs(lines)}
    are_clues = _kind(texts[1::2]) == "clues" != _kind(texts[::2])
    are_ended = _by_turns([x.line in ends or x.first[-1] in ".?!" for x in lines])
    are_numbered = _by_turns([x.line in reading.numbered for x in lines])
    if (
        (are_clues and are_ended)
        or are_numbered
        or (_is_count(texts[::2]) and texts[0].isdecimal())
    ):
        pair = _pair("separator", "newline", *texts[:2])
        each = _words("separator", "none", texts[:2])
        reading.ask(lines[0], "these lines can be read in two ways.", pair, each)
    elif are_clues:
        advice = " If every second line is a clue, use ", Fix("separator", "newline"), "."
        reading.note(lines[1:2], "read {} as an entry.", *advice)


def _ask_if_odd(reading: Reading) -> None:
    """Among phrases, even `Week 3` is one more phrase, so a note only says how to skip it."""
    if reading.layout.odd_lines:
        return
    rows, is_settled = reading.entries, reading.layout.header is False
    if odd := [x for x in _odd_lines(rows, reading) if not (is_settled and x is rows[0])]:
        keep = Choice("odd_lines", "keep", f"Keep {_quoted(odd)} in the list")
        skip = Choice("odd_lines", "skip", "Leave out titles, headers and remarks")
        join = [Choice("odd_lines", "join", "Continue the clue above")] * _is_clued(rows, reading)
        reading.ask(odd[0], f"{_quoted(odd)}: this is unlike the other lines.", keep, skip, *join)
    advice = " To leave out titles, use ", Fix("odd_lines", "skip"), "."
    reading.note(_titles(rows, reading), "kept {} in the list.", *advice)


def _ask_if_header(reading: Reading) -> None:
    """Ask if the first row of columns has a known name, or is unlike the cells below it."""
    top, *rows = reading.entries
    is_open = reading.layout.header is None and top.line not in reading.numbered
    has_columns = reading.is_table or (top.filled > 1 and not reading.is_run)
    if not (rows and is_open and has_columns) or any(re.fullmatch(SCORE, x) for x in top.cells):
        return
    columns = [(top.cell(k), x) for k, x in _columns_of(rows).items() if top.cell(k)]
    kinds = [(_kind([x]), _kind(below)) for x, below in columns]
    # A name counts for nothing above its like: `Naming word`, then `Action word`.
    known = {role_of(x) for x, below in columns if not most(map(role_of, below[:12]))}
    is_named = known & {"word", "clue", "side"} and _kind(top.cells[-1:]) != "clues"
    is_terse = rows[1:] and all(x.istitle() for x, _ in columns) and ("words", "clues") in kinds
    is_above_numbers = ("words", "numbers") in kinds and not re.fullmatch(_NO_SCORE, top.cell(1))
    if is_named or is_terse or is_above_numbers or _stands_out(top, rows):
        skip = Choice("header", True, f"A heading, above {_quoted(rows[:1])}")
        keep = Choice("header", False, "An entry like the others")
        reading.ask(top, f"is {_quoted([top])} a title or a header?", skip, keep)


def _ask_if_uncut(reading: Reading) -> None:
    """Where no separator is shared, lines are whole. Ask about any sign that they are not."""
    layout, rows = reading.layout, reading.entries
    if reading.separator or layout.separator or layout.word_column or reading.is_table:
        return
    row = rows[0]
    doubtful = (x for x, form in _DOUBTFUL.items() if all(re.match(form, y.first) for y in rows))
    if rows[1:] and (name := next(doubtful, "")):
        word, clue = re.split(_literally(_NAMED.get(name, name)), row.first, maxsplit=1)
        other = _pair("separator", name, word, clue)
    elif marked := [(x, found[0]) for x in rows if (found := re.search(_MARKS[": "], x.first))]:
        row, mark = marked[0]
        other = _pair("separator", mark, *row.first.split(mark, 1))
    elif listed := [x for x in rows if re.search(_COMMAS, x.first)]:
        row = listed[0]
        other = _words("word_column", "all", re.split(_COMMAS, row.first))
    elif not rows[1:] and row.first.count(" ") > 1 and reading.wants_clues:
        other = _words("separator", "space", row.first.split())
    else:
        return
    whole = _words("separator", "none", [row.first])
    reading.ask(row, "this line can be read in two ways.", other, whole)


def _ask_if_reversed(reading: Reading, free: Columns) -> None:
    """Ask if the first column has clues or letters in order, and a later one has words."""
    word, rows = reading.column("word"), reading.entries
    cells = [row.cell(word) for row in rows]
    is_odd = most(x.count(" ") > 1 for x in cells) or (_is_count(cells) and cells[0].isalpha())
    later = [k for k in free if _kind(free[k]) in ("words", "phrases")]
    if is_odd and later and not reading.header:
        orders = permutations([word, later[0]])
        pairs = (_pair("word_column", a + 1, rows[0].cell(a), rows[0].cell(b)) for a, b in orders)
        reading.ask(rows[0], "which column has the words?", *pairs)


def _quoted(rows: Sequence[Record]) -> str:
    return some_of([", ".join(filter(None, row.cells)) for row in rows], 3)


def _pair(option: str, value: object, word: str, clue: str) -> Choice:
    label = f"The word {some_of([word.strip()])} with the clue {some_of([clue.strip()])}"
    return Choice(option, value, label)


def _words(option: str, value: object, cells: Sequence[str]) -> Choice:
    texts = [cell.strip() for cell in cells if cell.strip()]
    return Choice(option, value, f"The {'words' if texts[1:] else 'one entry'} {some_of(texts, 3)}")


# What cells look like

_SAMPLE = 500  # The cells that a column is judged by. More are surer, and slower.


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


def _half(truths: Iterable[object]) -> bool:
    return not most(not truth for truth in truths)


def _by_turns(signs: list[Any]) -> bool:
    return len(signs) > 2 and signs[0] != signs[1] and signs == signs[:2] * (len(signs) // 2)


def as_number(text: str) -> float:
    return int(text) if text.isdecimal() else float(text)


def _is_count(labels: Sequence[str]) -> bool:
    """Whether labels are one bullet, or run as 1 2 3, a b c or i ii iii, perhaps starting again.

    Two or three numbers, as in 7 Up and 8 Mile, count only if they start at the beginning.
    """
    labels = [label.lower() for label in labels]
    if all(x.isdecimal() and len(x) < 10 for x in labels):
        values = list(map(int, labels))
    elif set(labels) <= set(_ROMAN):
        values = list(map(_ROMAN.index, labels))
    else:
        values = [ord(x) - ord("a") + 1 if len(x) == 1 else -1 for x in labels]
    are_steps = all(b == a + 1 or b == 1 < a for a, b in pairwise(values))
    are_steps = are_steps and (len(values) > 3 or values[:1] in ([0], [1]))
    return len(labels) > 1 and (are_steps or set(labels) <= set("-*o§øü"))


def _stands_out(top: Record, rows: Sequence[Record]) -> bool:
    """Whether each of its cells has a capital, above two rows or more that have none."""
    are_small = all(" ".join(row.cells).islower() for row in rows)
    return len(rows) > 1 and are_small and all(x[0].isupper() for x in top.cells if x)


def _kind(cells: Sequence[str]) -> Literal["numbers", "labels", "clues", "phrases", "words"]:
    """What most of a column's cells are. Labels are repeated, as levels are."""
    counts = Counter(cells := cells[:_SAMPLE])
    if most(re.fullmatch(SCORE, x.strip()) for x in cells if not re.fullmatch(_NO_SCORE, x)):
        return "numbers"
    if most(re.match(r"(?i)\s*(an?|to|it) ", x) or x.split()[2:] for x in cells):
        return "clues"
    if most(x and counts[x] > 1 for x in cells):
        return "labels"
    return "phrases" if most(x.split()[1:] for x in cells) else "words"
