"""`wordlace book`: a manifest, or many word lists and saved puzzles, as one PDF for a printer."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from wordlace.books.manifest import is_manifest
from wordlace.books.schema import BookOptions, default_keys
from wordlace.cli import options, streams
from wordlace.cli.output import announce, writable
from wordlace.core.errors import WordlaceError
from wordlace.core.files import read_source
from wordlace.core.messages import Fix, Message
from wordlace.core.options import settings_of
from wordlace.core.run import Run
from wordlace.puzzles.wordsearch.masks import FIGURES

_NOT_DEFAULTS = ("timeout", "fill_in", *settings_of(BookOptions))
_DEFAULTS = {key: x for key, x in default_keys().items() if key not in _NOT_DEFAULTS}


@click.command("book")
@click.argument("paths", metavar="BOOK.toml|WORDS...", **options.FILES)
@click.option(
    "-o",
    "--output",
    "outputs",
    type=options.FILE,
    metavar="FILE.pdf",
    required=True,
    multiple=True,
    help="The book. A .json file keeps it with its finished puzzles. May be repeated.",
)
@click.option(
    "--cover", **options.ONE_FILE, metavar="FILE.pdf", help="Write the wraparound cover too."
)
@click.option(
    "--proof",
    **options.ONE_FILE,
    metavar="FILE.pdf",
    help="List every word and clue, to read through.",
)
@options.flags_of(BookOptions, into="own")
@options.flags(_DEFAULTS.values(), "defaults", read=False)
@options.timeout
def book_command(
    paths: Sequence[str],
    outputs: Sequence[str],
    cover: str | None,
    proof: str | None,
    own: dict[str, Any],
    defaults: dict[str, Any],
    timeout: float | None,
) -> None:
    """Make one PDF of many puzzles: front matter, numbered puzzles, and their answers.

    A manifest, BOOK.toml, describes a whole book, and flags override it. Or name WORDS: word
    lists, saved puzzles, or folders of them. One file may hold many lists. The pages meet Amazon
    KDP's rules for a paperback. Every fault is reported before anything is written.

    \b
    Examples:
      wordlace book nature.toml -o nature.pdf --cover cover.pdf
      wordlace book lists/ --title "Nature" --paper 6x9 --contents -o nature.pdf
      wordlace book themes.xlsx --column theme --kind fill-in -o fill-ins.pdf
      wordlace book animals.txt --per-list 50 --pick 20 --large-print -o animals.pdf
    """
    from wordlace.books.making import book  # This loads fpdf2, which --help does not need.

    written = [writable(path, [".pdf", ".json"]) for path in outputs]
    written += [writable(path, [".pdf"]) for path in (cover, proof) if path]
    defaults |= {key: _from_here(x) for key, x in defaults.items() if _DEFAULTS[key].reads}
    with _in_keys() if is_manifest(paths[0]) else nullcontext():
        book(paths, outputs, cover=cover, proof=proof, defaults=defaults, timeout=timeout, **own)
    announce(written)


def _from_here(value: str | tuple[str, ...]) -> object:
    """A flag's path starts here, and not in the manifest's folder. A figure's name is no path."""
    if isinstance(value, tuple):
        return [read_source(x) if x == "-" else Path(x) for x in value]
    if value == "-":  # Standard input can be read only once, and every puzzle needs it.
        return read_source(value)
    return value if value.lower() in FIGURES else Path(value)


@contextmanager
def _in_keys() -> Iterator[None]:
    """Whoever wrote a manifest mends it there, so a fix is worded as a line of TOML."""

    def reworded(message: Message) -> Message:
        def word(fix: Fix) -> str:
            if fix.option in ("timeout", "cover", "proof"):
                return f"--{fix.option}"
            return fix.option if fix.value is None else f"{fix.option} = {json.dumps(fix.value)}"

        return Message((message.worded(word),))

    try:
        with Run(on_note=lambda message: streams.say(f"Note: {reworded(message)}")):
            yield
    except WordlaceError as error:
        error.messages = tuple(map(reworded, error.messages))
        raise
