"""Read a list of words, and show how it was read."""

from contextlib import suppress

from wordlace.core.errors import InputError
from wordlace.core.files import Source
from wordlace.core.messages import Message
from wordlace.core.run import Run, note
from wordlace.formats.list_rules import ListLayout, Reading
from wordlace.formats.word_lists import Listed, read_table, read_word_lists, read_words
from wordlace.letters import Word
from wordlace.studio import limits
from wordlace.studio.wire import Document, Typed, keywords_for, message_data

_MOST_COLUMNS = 12
_ADVICE = "Shorten it, or use the wordlace command."


def read(given: Typed, layout: Document) -> Document:
    """The words, and a table of their rows and columns. A list with `faults` has a table too."""
    source, stated = given.source("The words"), keywords_for(ListLayout, layout)
    limits.check_list(source)
    if not given.file:
        _check_length(source.data.count(b"\n"))
    notes, faults, words = list[Message](), list[Message](), list[Word]()
    with Run(on_note=notes.append):
        try:
            words = read_words(source, **stated)
        except InputError as error:
            faults += error.messages
    _check_length(len(words))
    for message in notes:
        note(*message.parts, line=message.line)
    with Run(on_note=lambda _: None):
        table = _table(source, ListLayout(**stated), words)
        names = _list_names(source, ListLayout(**stated | {"list_name": None}))
    told = [message_data(message._replace(source=None)) for message in faults]
    return {"words": words, "faults": told, "lists": names, "table": table}


def _check_length(rows: int) -> None:
    limits.check_count(rows, limits.MOST_LIST_ROWS, "words in a list", _ADVICE)


def _list_names(source: Source, layout: ListLayout) -> list[str]:
    with suppress(InputError):
        return list(filter(None, read_word_lists(source, layout)))
    return []


def _table(source: Source, layout: ListLayout, words: list[Word]) -> Document | None:
    """The file's own rows, if each gives one word at most."""
    with suppress(InputError):
        reading, listed = read_table(source, layout)
        is_whole = [Word(x.text, x.clue) for x in listed] == words
        is_one_a_row = len({word.row.line for word in listed}) == len(words)
        if not words or (is_whole and is_one_a_row and len(reading.columns("word")) == 1):
            return _as_read(reading, listed[: len(words)])
    return None


def _as_read(reading: Reading, words: list[Listed]) -> Document:
    """A list with no clues gets a column for them that is not `real`, so that some can be typed."""
    places = {word.row.line: k for k, word in enumerate(words)}
    roles = reading.column_roles[:_MOST_COLUMNS]
    columns = [{"role": role, "real": True} for role in roles]
    columns += [{"role": "clue", "real": False}] * ("clue" not in roles)
    rows = [
        {
            "line": row.line,
            "role": row.role,
            "cells": row.cells[:_MOST_COLUMNS],
            "word": places.get(row.line),
            "real": True,
        }
        for row in reading.rows[: limits.MOST_TABLE_ROWS]
    ]
    return {"columns": columns, "rows": rows, "unshown": len(reading.rows) - len(rows)}
