"""Rules 2 and 3: which rows are entries, and which columns hold their words, clues and scores.

A row is left out only if something marks it. One that is merely unlike the rest is asked about.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from wordlace.core.messages import Choice, Fix, Message, some_of
from wordlace.core.run import tick
from wordlace.formats.clue_sheet import is_clue_sheet
from wordlace.formats.delimited import Record
from wordlace.formats.list_rules import ColumnRole, Reading, as_pair, as_words, quoted
from wordlace.letters import Alphabet

# Where two columns claim a role, the name that comes first here has it.
_NAMES = {
    "word": """word answer solution term entry entries vocabulary vocab phrase keyword wordlist
    palabra respuesta mot reponse wort worter begriff antwort losung woord woorden parola parole
    palavra kelime slowo haslo ord слово слова 単語 单词 词语 단어 name""",
    "clue": """clue hint definition meaning description question translation pista definicion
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
_TERMS = "(?i:spelling|week|wk|unit|lesson|list|semana|semaine|woche|unidad|lektion)"
_PERIODS = f"{_TERMS}|chapter|module|puzzle|section|group|set|day|part|level"
_SECTIONS = "(challenge|bonus|extra|review|spelling|vocabulary) words$"
_PERIOD = re.compile(rf"(?i){_SECTIONS}|(spelling )?({_PERIODS}) ?#?\d+( \w+| ?[-–:(][^,]*|\w)?$")
_TITLE = re.compile(r"(?i)\b(words|list|spellings|vocabulary|search|puzzle)$")
HEADING = re.compile(r"#+ .|\[.+]$|.+:$")
_BLANKS = r"(\s*+([^\W_]++ ?){1,2}:?\s*+_{3,}+)+"  # Name: ____ Date: ____
_FOOTER = r"©|https?://|www\.|(?i:page) \d+ of \d+$"
COMMENT = re.compile(rf"(#+|//)\s|```|{_FOOTER}|([-=_*~]{{3,}}|•|\d+[.)]|{_BLANKS})\s*$")
MARKDOWN = re.compile(r"(?<!\w)\*\*(\w[^*]*+)\*\*|\[([^][]++)]\(http\S{1,999}\)")
# An exponent needs its sign, as programs write it: 2E5 may be a room or a class.
NUMBER = r"[-+]?(?:\d{1,18}(?:\.\d*)?|\.\d+)(?:[eE][-+]\d\d?)?"
SCORE = re.compile(rf"({NUMBER}|[-+]?\d{{1,18}}(?:,\d{{3}}){{1,5}}(?:\.\d*)?)(?: ?(?:#|//).*)?")
_NO_SCORE = re.compile(r"(?i)#?n/?a|nan|null|none|[-?]*")
_SENTENCE = re.compile(r"(?:\S++ ){3,}+[a-z]*\S*[.!?]")
_PLAIN = re.compile(r"(?:[^\W\d_]|['’ -])+")
_COUNTER = re.compile(r"(?i)\W|\(?(\d+|\w|[ivx]+)[.)]|\d{1,3}[- ]?(across|down)")
_ROMAN = ["x" * k + x for k in range(4) for x in re.split(",", ",i,ii,iii,iv,v,vi,vii,viii,ix")]
_UNACCENTED = Alphabet(strip_accents=True)

Columns = dict[int, list[str]]
"""The filled cells of each column that has no role yet."""


def most(truths: Iterable[object]) -> bool:
    found = list(map(bool, truths))
    return 2 * sum(found) > len(found)


@lru_cache(maxsize=1024)
def named(cell: str) -> tuple[str, int]:
    """The role that a heading such as `CLUES:` or `Spelling words (20)` names, and its rank."""
    parts = re.findall(r"[^\W\d_]+", _UNACCENTED.fold(re.sub(r"\(.*\)", "", cell[:60])).lower())
    if parts[1:] in (["list"], ["text"], ["name"]) and parts[0] in _ROLES:
        parts.pop()
    if 0 < len(parts) <= 2 and parts[0] not in ("a", "an", "the"):
        for name in parts[-1], parts[-1].removesuffix("s"):
            if name in _ROLES:  # A name may be a pupil's, so it comes last of all.
                tier = len(parts) + 2 * (name == "name")
                return _ROLES[name], _RANKS[name] + len(_RANKS) * tier
    return "aside" * (cell.strip() == "#"), 0


def role_of(cell: str) -> str:
    return named(cell)[0]


def name_key(name: str) -> str:
    """Names that differ only in case, spaces or punctuation are one name."""
    return re.sub(r"[\s'’_:!?]+|[-.,](?!\d)", "", name.casefold())


def as_number(text: str) -> float:
    return int(text) if text.isdecimal() else float(text)


def is_count(labels: Sequence[str]) -> bool:
    """Whether labels are one bullet, or run as 1 2 3, a b c or i ii iii, perhaps starting again."""
    labels = [label.lower() for label in labels]
    if all(x.isdecimal() and len(x) < 10 for x in labels):
        values = list(map(int, labels))
    elif set(labels) <= set(_ROMAN):
        values = list(map(_ROMAN.index, labels))
    else:
        values = [ord(x) - ord("a") + 1 if len(x) == 1 else -1 for x in labels]
    are_steps = all(b == a + 1 or b == 1 < a for a, b in pairwise(values))
    return len(labels) > 1 and (are_steps or set(labels) <= set("-*o§øü"))


def are_clues(rows: Iterable[Sequence[str]]) -> bool:
    """Whether most rows start with `a`, `to` or `it`, or mostly have three words to a cell."""
    return most(
        re.match(r"(?i)\s*(an?|to|it) ", x[0]) or 2 * sum(bool(y.split()[2:]) for y in x) >= len(x)
        for x in rows
    )


def is_header(cells: Sequence[str], is_table: bool = False) -> bool:
    """Whether cells name words and clues, or are all known names, or have `Word` or `Clue`."""
    roles = [role_of(cell) for cell in cells if cell.strip()]
    is_plain = any(
        re.fullmatch(r"\s*(Word|WORD|Clue|CLUE)([sS]| 1)?:?\s*|#|No\.", x) for x in cells
    )
    is_plain |= is_table and "word" in cells
    is_named = "word" in roles and ("score" in roles or any(map(_hints_at_clues, cells)))
    is_known = all(roles) and set(roles) != {"aside"}
    is_entry = are_clues([cells[1:2] or [""]]) or any(SCORE.fullmatch(x.strip()) for x in cells)
    return len(roles) > 1 and (is_named or is_known or (is_plain and not is_entry))


def _hints_at_clues(cell: str) -> bool:
    """Whether a heading is such as `Hints for kids` or `What it means`."""
    parts = [] if re.match(r"(?i)\s*(an?|the|to) ", cell) else cell.lower().split()[:4]
    return any(role_of(x) == "clue" or x.startswith(("mean", "defin")) for x in parts)


def _is_series(cells: Sequence[str]) -> bool:
    """Whether headings are such as `Week 1, Week 2` or `Farm words, Sea words, Space words`."""
    stems = {re.sub(r"\d+", "", cell).lower().strip(" .,-#") for cell in cells if cell}
    if len(stems) == 1 < len(set(cells) - {""}):
        return len(stem := stems.pop()) > 1 and role_of(stem) != "side"
    return len(stems) > 2 and all(stem.endswith(" words") for stem in stems)


def _stand_out(heads: Iterable[str], others: Sequence[str]) -> bool:
    """Whether only the heads have capitals, or only they have small letters."""
    styles = {(x.islower(), x.isupper()) for x in others if x and x.lower() != x.upper()}
    is_one_case = styles in ({(True, False)}, {(False, True)})
    return is_one_case and all(x[0].isupper() and (False, x.isupper()) not in styles for x in heads)


# Rows


def assign_rows(reading: Reading) -> None:
    rows, roles = reading.rows, reading.row_roles
    for row, below in zip(rows, [*rows[1:], Record(0, [])], strict=True):
        tick()
        first, *rest = filter(None, row.cells)
        is_clued = rest and "___" not in first and "___" in rest[-1] and rest[0].strip("_ ")
        text = first if is_clued else " ".join([first, *rest])
        is_heading = not rest and (HEADING.match(first) or below.first.startswith("==="))
        is_comment = COMMENT.match(text) and not (first == "#" and rest)
        roles.append("heading" if is_heading else "ignored" if is_comment else "entry")
    if not (live := [k for k, role in enumerate(roles) if role == "entry"]):
        return
    if (at := _header(reading, live)) is None:
        _mark_headings(reading, live)
        _question_odd_lines(reading)
        return
    for k in live:
        if k < at or (rows[k].cells == rows[at].cells and rows[k].filled > 1):
            roles[k] = "ignored"
    roles[at], reading.is_table = "header", True


def _header(reading: Reading, live: list[int]) -> int | None:
    """The first row of several cells, if it names columns. Only titles are above it."""
    rows, layout = reading.rows, reading.layout
    if layout.header is False or (reading.is_run and not reading.is_table):
        return None
    wide = [k for k in live[:12] if rows[k].filled > 1 and not rows[k].first.endswith(":")]
    stated = {layout.word_column, layout.clue_column, reading.list_column} - {None, "none", "all"}
    given = {name_key(x) for x in map(str, stated) if not x.isdecimal()}
    for k in wide or live[:2]:
        cells = rows[k].cells
        is_widest = all(rows[j].filled < rows[k].filled - (j != live[0]) for j in wide if j < k)
        if given & set(map(name_key, cells)) or (is_widest and is_header(cells, reading.is_table)):
            return k
        if not wide and reading.is_table and name_key(rows[k].first) in ("word", "words"):
            return k
    is_top = wide and (wide[0] == live[0] or reading.is_table) and live[-1] > wide[0]
    if is_top and (_is_series(rows[wide[0]].cells) or (layout.header and wide[0] == live[0])):
        return wide[0]
    return None


def preamble(lines: Sequence[int]) -> int:
    """How many of the first lines, up to three, a gap sets apart from a longer run of lines."""
    for size in 1, 2, 3:
        is_followed = lines[2 * size :] and lines[2 * size] == lines[size] + size
        if is_followed and lines[size] > lines[size - 1] + 1:
            return size
    return 0


def _mark_headings(reading: Reading, live: list[int]) -> None:
    """Mark the lines that have no number in a numbered list, or that head each paragraph."""
    rows, numbered = reading.rows, reading.numbered
    lone = {k for k in live if rows[k].filled == 1 and rows[k].line not in numbered}
    starts = {k for k in live if k == live[0] or rows[k].line > rows[k - 1].line + 1}
    found = [k for k in live if k in lone and _PERIOD.match(rows[k].first)]
    found = [k for k in found if re.search(r"\d", rows[k].first)]
    is_title = live[0] in found and (found[1:] or re.match(_TERMS, rows[live[0]].first))
    if 2 * len(found) > len(live) or not (is_title or numbered):  # Level 42 may be an entry.
        found = []
    is_apart = live[0] in lone and live[1:] and live[1] in starts
    is_titled = preamble([rows[k].line for k in live]) and _TITLE.search(rows[live[0]].first)
    if is_apart and (is_titled or all(rows[k].filled > 1 for k in live[1:])):
        found.append(live[0])
    if 2 * len(numbered) >= len(live):
        is_above = True  # No entry is above this line in its paragraph.
        for is_numbered, group in groupby(live, lambda k: rows[k].line in numbered):
            run = list(group)
            if not is_numbered:
                is_before = run[0] in starts and run[-1] != live[-1] and starts.isdisjoint(run[1:])
                ways = [k for k in run if rows[k].first.lower() in ("across", "down")]
                found += run if is_above or is_before else ways
            is_above = False
    elif starts <= lone and len(starts) > 1 and all(b - a > 2 for a, b in pairwise(sorted(starts))):
        others = [rows[k] for k in sorted({*live} - starts)]
        texts = [rows[k].first for k in starts]
        if _stand_out(texts, [x.first for x in others]) or all(x.filled > 1 for x in others):
            found += starts
    for k in found:
        is_way = rows[k].first.lower() in ("across", "down")
        reading.row_roles[k] = "ignored" if is_way or k not in lone else "heading"


def _question_odd_lines(reading: Reading) -> None:
    """Ask about the lines that lack what the others have, or have what they lack."""
    rows, roles, layout = reading.rows, reading.row_roles, reading.layout
    live = [k for k, role in enumerate(roles) if role == "entry"]
    if layout.header and live and (live[0] == 0 or all(COMMENT.match(x.first) for x in rows[:1])):
        is_title = rows[live[0]].filled == 1 < rows[-1].filled
        roles[live.pop(0)] = "ignored" if is_title else "header"
        if is_title and live[1:] and _may_be_header(rows[live[0]], rows[live[1] :], reading):
            roles[live.pop(0)] = "header"
    if not live[1:]:
        return
    top, body = rows[live[0]], [rows[k] for k in live[1:]]
    is_scored = most(SCORE.fullmatch(row.cell(1)) for row in body)
    are_paired = 2 * sum(row.filled > 1 for row in body) >= len(body)
    is_clued = are_paired and not (reading.is_run or is_scored)
    is_numbered = 2 * len(reading.numbered) >= len(live)
    are_single = most(" " not in rows[k].first for k in live)
    above, odd = preamble([rows[k].line for k in live]), []
    for j, k in enumerate(live):
        tick()
        row, is_lone = rows[k], rows[k].filled == 1
        is_remark = is_lone and are_single and _SENTENCE.fullmatch(row.first)
        is_bare = is_lone and is_clued and not (reading.is_table or layout.separator)
        is_bare = is_bare and _may_be_no_word(row, rows[k - 1] if j else row, body)
        is_apart = (is_lone or is_clued) and j < above and not row.first.islower()
        is_apart |= is_lone and are_single and bool(_PERIOD.match(row.first))
        is_unnumbered = is_numbered and row.line not in reading.numbered
        if is_bare or is_unnumbered or is_apart or (is_remark and not row.first.istitle()):
            odd.append(k)
    is_gap_only = all(k in live[:above] and _PLAIN.fullmatch(rows[k].first) for k in odd)
    is_gap_only &= not (is_clued or is_numbered or _stand_out([top.first], [x.first for x in body]))
    if odd and is_gap_only and not layout.odd_lines:
        text = f"kept {quoted([rows[k] for k in odd])} in the list. To leave out a title, use "
        reading.notes.append(Message((text, Fix("odd_lines", "skip"), "."), line=top.line))
        return
    if layout.header is None and odd in ([], live[:1]) and not layout.odd_lines:
        if odd or _may_be_header(top, body, reading):
            skip = Choice("header", True, f"A heading, above {quoted(body[:1])}")
            keep = Choice("header", False, "An entry like the others")
            reading.ask(top.line, f"is {quoted([top])} a title or a header?", skip, keep)
        return
    odd = [k for k in odd if k != live[0] or layout.header is not False]
    if odd and not layout.odd_lines:
        shown = quoted([rows[k] for k in odd])
        keep = Choice("odd_lines", "keep", f"Keep {shown} in the list")
        fixes = [keep, Choice("odd_lines", "skip", "Leave out titles and remarks")]
        fixes += [Choice("odd_lines", "join", "Continue the clue above")] * is_clued
        reading.ask(rows[odd[0]].line, f"{shown}: this is unlike the other lines.", *fixes)
    for k in reversed(odd) if layout.odd_lines in ("skip", "join") else ():
        if layout.odd_lines == "join" and k and roles[k - 1] == "entry":
            rows[k - 1].cells[-1] += f" {' '.join(rows[k].cells)}"
            del rows[k], roles[k]
        else:
            roles[k] = "heading" if layout.odd_lines == "skip" and k in live[:1] else "ignored"


def _may_be_no_word(row: Record, above: Record, body: list[Record]) -> bool:
    """Whether a line with no clue could be a title, or the end of a long clue above it."""
    is_title = _stand_out([row.first], [x.first for x in body[:12] if x.filled > 1])
    is_title |= row is above and not row.first.islower()
    return is_title or " " in row.first or row.first[-1] == "." or above.cell(1).count(" ") > 6


def _may_be_header(top: Record, body: list[Record], reading: Reading) -> bool:
    """Whether the first row stands out, though nothing marks it as a header."""
    if top.line in reading.numbered or (reading.is_run and top.filled > 1):
        return False
    columns = {x: [y.cell(k) for y in body if y.cell(k)] for k, x in enumerate(top.cells) if x}
    # A name counts for nothing above its like: `Naming word`, then `Action word`.
    known = [x for x, y in columns.items() if role_of(x) and not most(map(role_of, y))]
    stands_out = all(_stand_out([x], below) for x, below in columns.items()) and bool(body[1:])
    if top.filled == 1:
        is_named = role_of(top.first) == "word" and (reading.is_table or stands_out)
        is_bare = not reading.is_run and all(row.filled > 1 for row in body)
        is_unscored = top.cells[1:] and SCORE.fullmatch(body[0].cell(1))  # As in `OREO;`.
        return is_named or (is_bare and not is_unscored and not top.first.islower())
    if any(SCORE.fullmatch(x) or _NO_SCORE.fullmatch(x) for x in columns):
        return False
    if any(below and all(map(SCORE.fullmatch, below)) for below in columns.values()):
        return True
    is_named = any(role_of(x) in ("word", "clue", "side") or _hints_at_clues(x) for x in known)
    is_brief = not are_clues([[*filter(None, top.cells)][1:]]) or _hints_at_clues(top.cells[-1])
    is_terse = all(x.istitle() and " " not in x for x in columns) and len(body) > 1
    is_terse &= any(below and all(" " in x for x in below) for below in columns.values())
    return is_brief and (is_named or is_terse or (stands_out and len(columns) == 2))


def list_names(reading: Reading) -> dict[int, str]:
    """The headings that start a list, by row. One alone is a title, and any other a comment."""
    rows, roles, found = reading.rows, reading.row_roles, dict[int, str]()
    live = [k for k, role in enumerate(roles) if role in ("entry", "heading")]
    is_headed = bool(live) and roles[live[0]] == "heading"
    for role, group in groupby(live, roles.__getitem__):
        run = list(group)
        if role == "heading" and run[-1] != live[-1] and "list" not in reading.column_roles:
            marked = [
                k for k in run if HEADING.match(rows[k].first) or _PERIOD.match(rows[k].first)
            ]
            at = (marked or run[:1])[-1]
            found[at] = re.sub(r"^#+ |^\[|[]:]$", "", rows[at].first).strip()
    found = found if len(found) > 1 and (is_headed or _PERIOD.match(found[min(found)])) else {}
    roles[:] = ["ignored" if x == "heading" and k not in found else x for k, x in enumerate(roles)]
    return found


# Columns


def assign_columns(reading: Reading) -> None:
    """Roles come from the user, then from the header, and then are word and clue (or score)."""
    layout, header, body = reading.layout, reading.header, reading.having("entry")
    roles = reading.column_roles = ["ignored"] * max(len(row.cells) for row in reading.rows)
    free: Columns = {}
    for row in body:
        tick()
        for k, cell in enumerate(row.cells):
            if cell:
                free.setdefault(k, []).append(cell)
    free = dict(sorted(free.items()))

    def give(role: ColumnRole, columns: Iterable[int]) -> None:
        if role not in roles and (role, layout.clue_column) != ("clue", "none"):
            for k in list(columns)[:1]:
                roles[k] = role
                free.pop(k, None)

    def claims(role: str) -> list[int]:
        found = [k for k, x in enumerate(header) if role_of(x) == role and roles[k] == "ignored"]
        return sorted(found, key=lambda k: (named(header[k])[1], _are_labels(free.get(k, []))))

    if reading.is_run or not body:
        roles[:] = ["word"] * len(roles)
        return
    give("word", _stated(reading, layout.word_column))
    give("clue", _stated(reading, None if layout.clue_column == "none" else layout.clue_column))
    give("list", _stated(reading, reading.list_column))
    if len(free) > 1 - ("word" in roles) and _is_counter(free[min(free)]) and min(free) == 0:
        del free[0]
    if layout.word_column is layout.clue_column is None and _side_by_side(reading, free):
        return
    if reading.separator in (",", ";") and (header or most(not x.cell(2) for x in body)):
        width = max([len(header) or 2] + [k + 1 for k, x in enumerate(roles) if x != "ignored"])
        del roles[width:]  # What is past the usual width is part of a clue.
        free = {k: cells for k, cells in free.items() if k < width}
    give("word", claims("word"))
    give("clue", claims("clue"))
    give("score", claims("score"))
    give("list", claims("list") if "word" in roles else [])
    if "word" not in roles:
        give("word", [k for k in free if k not in claims("aside")] or free)
        _question_order(reading, body, free)
    word = next(iter(reading.columns("word")), 0)
    _mark_options(reading, body, free)
    numbers = [k for k, x in free.items() if _are_numbers(x)]
    if word + 1 in numbers and not header and not _are_numbers([x.cell(word) for x in body]):
        give("score", [word + 1])
        if reading.separator == ";":  # A constructor's list, perhaps with remarks.
            return
    give("clue", [k for k in free if any(map(_hints_at_clues, header[k : k + 1]))])
    left = [k for k in free if k not in claims("aside") and k not in claims("list")]
    if len(left) > 1 or header:
        left = [k for k in left if not _are_labels(free[k]) and (k not in numbers or not left[1:])]
        left = [k for k in left if not most(x.cell(word) in x.cell(k).split()[1:] for x in body)]
        left = [k for k in left if 2 * len(free[k]) > len(body)] or left
    if left[1:] and "clue" not in roles and layout.clue_column is None and reading.wants_clues:
        row = max(body, key=lambda row: row.filled)
        fixes = [
            Choice("clue_column", k + 1, as_pair(row.cell(word), row.cell(k))) for k in left[:5]
        ]
        fixes.append(Choice("clue_column", "none", "No clues"))
        reading.ask(row.line, "which column has the clues?", *fixes)
    give("clue", left)
    skipped = [repr(header[k]) if any(header[k : k + 1]) else f"column {k + 1}" for k in free]
    if skipped and layout.clue_column is None and not is_clue_sheet(header):
        reading.notes.append(Message((f"skipped {', '.join(skipped[:5])}.",)))


def _stated(reading: Reading, given: str | int | None) -> list[int]:
    """The column that the user means, by its heading or its number from 1."""
    keys = [*map(name_key, reading.header)]
    numbers = [str(k + 1) for k in range(len(reading.column_roles))]
    for names in (keys, numbers) if isinstance(given, str) else (numbers,):
        if given is not None and name_key(str(given)) in names:
            k = names.index(name_key(str(given)))
            if reading.column_roles[k] == "word":
                reading.faults.append(Message((f"{given!r} is already the column of words.",)))
            return [k]
    if given is not None:
        top = some_of(reading.header or reading.rows[0].cells, 10)
        cause = f"numbered {given}" if str(given).isdecimal() else f"named {given!r}"
        reading.faults.insert(0, Message((f"no column is {cause}. The top row has {top}.",)))
    return []


def _question_order(reading: Reading, body: list[Record], free: Columns) -> None:
    """Ask if the first column has sentences or counts, and a later one is more like words."""
    for word in reading.columns("word"):
        cells, row = [row.cell(word) for row in body], body[0]
        is_odd = most(x.count(" ") > 1 for x in cells) or (is_count(cells) and cells[0].isalpha())
        for k in [k for k in free if is_odd and not are_clues([x] for x in free[k])][:1]:
            if not (_are_numbers(free[k]) or _are_labels(free[k]) or reading.header):
                first = Choice("word_column", word + 1, as_pair(row.cell(word), row.cell(k)))
                later = Choice("word_column", k + 1, as_pair(row.cell(k), row.cell(word)))
                reading.ask(row.line, "which column has the words?", first, later)


def _mark_options(reading: Reading, body: list[Record], free: Columns) -> None:
    """Beside the names of lists, a column with one value for each list is about the list."""
    header, name = reading.header, ""  # An empty cell repeats the name above it.
    group = next(iter(reading.columns("list")), -1)
    names = [name := name_key(row.cell(group)) or name for row in body]
    words = [x for k in reading.columns("word") for row in body for x in row.cell(k).split(",")]
    if header and len(words) > (len(set(names)) if group >= 0 else 2):
        clues = reading.columns("clue") if group >= 0 and reading.layout.clue_column is None else []
        clues = [k for k in clues if not name_key(header[k]).startswith("clue")]
        for k in [k for k in free if any(header[k : k + 1])] + clues:
            values = {(x, row.cell(k)) for x, row in zip(names, body, strict=True) if row.cell(k)}
            if len(values) == len(dict(values)):
                reading.column_roles[k] = "option"
                free.pop(k, None)


def _side_by_side(reading: Reading, free: Columns) -> bool:
    """Give roles to a table in which every cell is a word or a list's name, if this is one."""
    header, roles, body = reading.header, reading.column_roles, reading.having("entry")
    listed = [k for k, x in enumerate(header) if role_of(x) == "word"]
    groups = reading.columns("list") or [k for k, x in enumerate(header) if role_of(x) == "list"]
    if len(listed) > 2 and groups:  # Theme, Word 1, Word 2, Word 3
        roles[:] = ["word" if k in listed else x for k, x in enumerate(roles)]
        roles[groups[0]] = "list"
        _mark_options(reading, body, {k: x for k, x in free.items() if roles[k] == "ignored"})
        return True
    filled = [x for x in free.values() if x[0] in body[0].cells]
    kinds = {(most(" " in y for y in x[1:] or x), _are_numbers(x)) for x in filled}
    are_alike = len(kinds) == 1 or not body[1:]
    are_alike &= not any(_are_labels(x) or are_clues([y] for y in x) for x in filled)
    is_named = any(role_of(x) in ("word", "clue", "side") for x in header)
    is_named |= bool(header and groups)
    least = 2 if not (reading.wants_clues and body[1:]) and not header else 3
    is_scored = not body[1:] and bool(SCORE.fullmatch(body[0].cell(1)))
    if reading.separator not in ("", "\t", ",", ";", "|", "  ") or is_scored:
        return False
    if not (_is_series(header) or (are_alike and len(filled) >= least and not is_named)):
        return False
    top, *rest = [[x for x in row.cells if x] for row in body]
    if not header and rest[1:] and _stand_out(top, [x for row in rest for x in row]):
        reading.row_roles[reading.rows.index(body[0])] = "header"
        reading.note(body[:1], "read each column as a list, under the names {}.")
    elif rest and not (header or groups) and reading.wants_clues:
        each = Choice("word_column", "all", as_words(top))
        pair = Choice("word_column", min(free) + 1, as_pair(*body[0].cells[min(free) :][:2]))
        reading.ask(body[0].line, "these columns are all alike.", each, pair)
    roles[:] = ["word" if k in free and x == "ignored" else x for k, x in enumerate(roles)]
    return True


def _is_counter(cells: list[str]) -> bool:
    labels = [x.lstrip("#") for x in cells]  # Letters with no stop after them may be answers.
    is_lettered = all(x.isalpha() and not x[1:] for x in labels) and set(labels) != {"o"}
    return all(map(_COUNTER.fullmatch, cells)) or (is_count(labels) and not is_lettered)


def _are_labels(cells: list[str]) -> bool:
    """Whether most cells are repeated, as levels and parts of speech are."""
    counts = Counter(cells)
    return most(counts[cell] > 1 for cell in cells)


def _are_numbers(cells: list[str]) -> bool:
    return most(SCORE.fullmatch(x) for x in cells if not _NO_SCORE.fullmatch(x))
