"""Flags: those that are made from a dataclass of options, and the few that no dataclass has."""

import glob
import os
from collections.abc import Callable, Iterable, Sequence
from functools import reduce, wraps
from operator import add
from typing import Any

import click
from click.shell_completion import CompletionItem

from wordlace.cli.side_lists import layout_flag, read_for
from wordlace.cli.usage import NEGATED, flag_of
from wordlace.core.errors import InputError
from wordlace.core.options import Setting, settings_of
from wordlace.formats.list_rules import ListLayout
from wordlace.formats.option_files import READERS, SEVERAL
from wordlace.letters.alphabet import Alphabet
from wordlace.puzzles.building import PuzzleOptions

Command = Callable[..., Any]

FILE = click.Path(readable=False, allow_dash=True)  # Completes in a shell; the readers judge it.


def _only_one(_context: click.Context, _flag: click.Parameter, paths: Sequence[str]) -> str | None:
    if len(paths) > 1:
        raise click.BadParameter("it takes one file, so give it once.")
    return paths[0] if paths else None


def _expanded(_context: click.Context, _flag: click.Parameter, paths: Sequence[str]) -> object:
    """Windows' shells leave a pattern such as *.txt to the program."""
    found = ([] if os.path.lexists(x) else sorted(glob.glob(x)) for x in paths)  # noqa: PTH207
    return tuple(x for path, names in zip(paths, found, strict=True) for x in names or [path])


ONE_FILE: dict[str, Any] = {"type": FILE, "multiple": True, "callback": _only_one}
"""For a flag. Left to Click, a second file would silently replace the first."""
FILES: dict[str, Any] = {"type": FILE, "nargs": -1, "required": True, "callback": _expanded}
"""For an argument."""


def flags(
    settings: Iterable[Setting], into: str | None = None, read: bool = True
) -> Callable[[Command], Command]:
    """Add a flag for each setting. With `into`, the command gets one dict of those given.

    The files that they name are `read` for it.
    """
    settings = list(settings)
    lists = [x.name for x in settings if x.reads in ("words", "clues") and into and read]

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**values: Any) -> Any:
            encoding = click.get_current_context().params.get("encoding")
            _one_reader_of_stdin()
            layouts = {name: values.pop(f"{name}_layout") for name in lists}
            chosen = {
                x.name: _read(x, value, layouts.get(x.name), encoding) if read else value
                for x in settings
                if (value := values.pop(x.name)) not in (None, ())
            }
            return command(**values, **{str(into): chosen})

        decorated = gathering if into else command
        for setting in reversed(settings):
            if setting.name in lists:
                decorated = layout_flag(setting.name)(decorated)
            decorated = _flag(setting)(decorated)
        return decorated

    return decorate


def _read(setting: Setting, value: Any, said: Sequence[str] | None, encoding: str | None) -> object:
    if said is None:
        return READERS[setting.reads](value, encoding) if setting.reads else value
    if setting.reads in SEVERAL:
        return reduce(add, (read_for(setting.name, x, said, encoding, False) for x in value))
    return read_for(setting.name, value, said, encoding)


def _one_reader_of_stdin() -> None:
    context = click.get_current_context()
    given = [context.params.get(x.name or "") for x in context.command.params if x.type is FILE]
    if sum((x if isinstance(x, tuple) else (x,)).count("-") for x in given) > 1:
        raise InputError("Standard input can hold the grid or the words, not both. Name a file.")


def flags_of(options: type, *names: str, into: str | None = None) -> Callable[[Command], Command]:
    """The flags of a dataclass of options: those named, or all."""
    settings = settings_of(options)
    return flags((settings[name] for name in names or settings), into)


class _Value(click.ParamType):  # type: ignore[type-arg]  # Older Clicks take no argument.
    """Click shows and completes a flag's value, and its `Setting` judges it."""

    def __init__(self, setting: Setting) -> None:
        self.name, self._setting = setting.example or "TEXT", setting
        self._choices = list(map(str, setting.choices))

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(self._choices)}]" if self._choices else self.name

    def convert(self, value: str, param: object, ctx: object) -> object:
        self._setting.checked(meant := self._setting.from_text(value))
        return meant

    def shell_complete(self, ctx: object, param: object, incomplete: str) -> list[CompletionItem]:
        return [CompletionItem(x) for x in self._choices if x.startswith(incomplete.lower())]


def _flag(setting: Setting) -> Callable[[Command], Command]:
    flag, help = flag_of(setting.name), setting.help
    more: dict[str, Any] = {"type": _Value(setting)}
    if setting.kind is bool:
        more = {"is_flag": True}
        if setting.default is not False:
            flag += f"/--no{flag[1:]}"
            NEGATED.add(setting.name)
    elif setting.reads in SEVERAL:
        more = {"type": FILE, "multiple": True, "metavar": setting.example}
        help += " May be repeated."
    elif setting.reads:
        more = {**ONE_FILE, "metavar": setting.example}
    if setting.default and setting.kind is not bool:
        help += f"  [default: {setting.default}]"
    return click.option(flag, setting.name, default=None, help=help, **more)


seed, timeout, title = (flags_of(PuzzleOptions, name) for name in ("seed", "timeout", "title"))
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding = flags_of(ListLayout, "encoding")
list_layout = flags_of(ListLayout, into="layout")
"""For a command that reads a list. It receives `layout`, the keywords of `read_words`."""


def alphabet(command: Command) -> Command:
    """Add the flags that say what a letter is; the command receives one `alphabet`."""

    @flags_of(Alphabet, into="alphabet")
    @wraps(command)
    def with_alphabet(alphabet: dict[str, Any], **rest: Any) -> Any:
        return command(alphabet=Alphabet(**alphabet), **rest)

    return with_alphabet


def at_most_one(**flags: object) -> None:
    """Refuse flags that contradict each other."""
    if len(given := [flag_of(name) for name, value in flags.items() if value]) > 1:
        raise InputError(f"{' and '.join(given)} do not go together. Choose one.")
