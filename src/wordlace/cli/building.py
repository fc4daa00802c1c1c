"""The command of each kind that is built from a list of words, made from its record."""

from typing import Any

import click

from wordlace.cli import options
from wordlace.cli.output import Output, output_options
from wordlace.core.errors import InputError
from wordlace.core.options import settings_of
from wordlace.core.run import note
from wordlace.formats.list_rules import ListLayout
from wordlace.letters.alphabet import Alphabet
from wordlace.letters.word import Word
from wordlace.puzzles.builders import BUILDERS
from wordlace.puzzles.class_sets import ClassOptions, class_set
from wordlace.puzzles.kinds import kind_named
from wordlace.render.saving import CLASS_FORMATS, suffix_of

_EXAMPLES = {
    "wordsearch": [
        "animals.txt --level easy -o animals.pdf",
        "--topic dinosaurs -o dinosaurs.pdf",
        'spelling.xlsx --list "Week 2" --clues -o week2.html',
        "spelling.txt --pupils class.csv --per-page 2 -o class.pdf",
        "states.txt --size smallest --key",
        'names.txt --mask heart --message "Happy birthday!"',
    ],
    "crisscross": [
        "--topic volcanoes -o volcanoes.pdf",
        "birds.csv --title Birds -o birds.pdf",
        "birds.csv --word-bank -o birds.html",
        "birds.csv --fill-in --max-size smallest",
    ],
    "crossword": [
        "--size 5",
        "themes.txt -o monday.json",
        "--style british --words scored.txt --min-score 50",
    ],
    "codeword": ["-o codeword.pdf", "themes.txt --size 15 --starters 3"],
}


def command_of(name: str) -> click.Command:
    kind, builder = kind_named(name), BUILDERS[name]()
    examples = _EXAMPLES.get(name, ["words.txt -o puzzle.pdf"])
    help = f"{builder.help}\n\n\b\nExamples:" + "".join(
        f"\n  wordlace {name} {x}" for x in examples
    )

    @click.command(name, help=help)
    @click.argument("path", metavar="[WORDS]", type=options.FILE, required=False)
    @options.flags_of(builder.options, into="chosen")
    @options.flags_of(ClassOptions, into="roll")
    @options.alphabet
    @options.list_layout
    @output_options(kind)
    def command(
        path: str | None,
        chosen: dict[str, Any],
        roll: dict[str, Any],
        alphabet: Alphabet,
        output: Output,
        layout: dict[str, Any],
    ) -> None:
        from wordlace.formats.word_lists import read_list

        words: list[Word] = []
        if path is not None:
            stated, offers = ListLayout(**layout), "passage" in settings_of(builder.options)
            words = read_list(path, stated, alphabet.language, takes_passage=offers)
        if roll:
            _check_class_files(output)
            made = class_set(words, kind=name, alphabet=alphabet, **roll, **chosen)
            output.save(made, None)
            again = f"class set again, add --seed {made.seed}"
        else:
            output.deliver(puzzle := builder.build(words, alphabet=alphabet, **chosen))
            again = f"puzzle again, add --seed {puzzle.seed}"
        if "seed" not in chosen and not output.as_json:
            note(f"To make the same {again}.")

    return command


def _check_class_files(output: Output) -> None:
    if output.as_json or {suffix_of(x) in CLASS_FORMATS for x in output.paths} != {True}:
        files = " or ".join(f"-o FILE{suffix}" for suffix in CLASS_FORMATS)
        raise InputError(f"A class set is written only as a file to print. Use {files}.")
