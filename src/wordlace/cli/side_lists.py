"""A list that a flag names has a flag of its own for its layout: `--avoid-layout header=yes`.

The flags of the main list cannot serve, since what is true of one file would misread the other.
"""

from collections.abc import Callable, Sequence
from typing import Any

import click

from wordlace.cli.usage import flag_of
from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, Message, MessagePart
from wordlace.core.options import settings_of
from wordlace.formats.list_rules import ListLayout
from wordlace.letters.word import WordList

_SETTINGS = {flag_of(name)[2:]: setting for name, setting in settings_of(ListLayout).items()}


def layout_flag(option: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    help = f"How to read {flag_of(option)}, such as separator=none. May be repeated."
    return click.option(flag_of(f"{option}_layout"), multiple=True, metavar="NAME=VALUE", help=help)


def read_for(
    option: str, path: str, said: Sequence[str], encoding: str | None, wants_clues: bool = True
) -> WordList:
    """Read the file of `option` as its layout flag has `said`. Messages offer that flag."""
    from wordlace.formats.word_lists import is_layout, read_side_list

    flag, stated = f"{option}_layout", dict[str, Any](encoding=encoding)
    for name, _, value in (text.partition("=") for text in said):
        if name not in _SETTINGS or not value:
            raise InputError(Fix(flag), f" takes NAME=VALUE. The names are {', '.join(_SETTINGS)}.")
        stated[_SETTINGS[name].name] = _SETTINGS[name].from_text(value)

    def under_flag(part: MessagePart) -> MessagePart:
        if not (isinstance(part, Fix) and is_layout(part)):
            return part
        return Fix(flag, f"{flag_of(part.option)[2:]}={'N' if part.value is None else part.value}")

    def reword(message: Message) -> Message:
        return message._replace(parts=tuple(map(under_flag, message.parts)))

    return read_side_list(path, ListLayout(**stated), wants_clues, reword)
