"""Run a job by its name: JSON in, progress out, and JSON back.

This needs no server and starts no thread. To cancel a job, call it inside a `Run` and cancel that.
"""

import inspect
import json
import logging
from collections.abc import Callable
from dataclasses import is_dataclass
from functools import partial
from types import NoneType
from typing import Any, Literal, get_args, get_origin

from wordlace.core.errors import GaveUp, InputError, WordlaceError
from wordlace.core.messages import Fix, Message
from wordlace.core.options import is_number, members_of
from wordlace.core.run import Run, Status
from wordlace.studio import limits
from wordlace.studio.wire import Document, message_data
from wordlace.studio.work import books, catalogue, crosswords, finding, lists, puzzles

_MOST_NOTES = 50
_FUNCTIONS: list[Callable[..., object]] = [
    catalogue.catalogue,
    lists.read,
    puzzles.choose,
    puzzles.add_clues,
    puzzles.build,
    puzzles.draw,
    puzzles.export,
    puzzles.outline,
    books.gather,
    books.deal,
    books.shrink,
    books.bind,
    books.publish,
    books.reopen,
    crosswords.rules,
    crosswords.review,
    crosswords.suggest,
    crosswords.survey,
    crosswords.prospects,
    crosswords.fill,
    crosswords.index,
    finding.find,
]


def _call(function: Callable[..., object], place: str, /, **given: Any) -> object:
    """Call a job, or make a dataclass, with each of its parameters decoded from JSON's values."""
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if name in given:
            arguments[name] = _decoded(given[name], parameter.annotation, f"{place}.{name}")
        elif parameter.default is parameter.empty:
            raise InputError(f"The request lacks {place}.{name}.")
    return function(**arguments)


JOBS: dict[str, Callable[..., object]] = {
    x.__name__: partial(_call, x, x.__name__) for x in _FUNCTIONS
}


def run_job(
    name: str, request: str | bytes, on_progress: Callable[[Status], object] | None = None
) -> str:
    """The reply to a JSON object of arguments. It has `notes`, and either `result` or `error`."""
    notes: dict[str, Message] = {}

    def keep(message: Message) -> None:
        if len(notes) < _MOST_NOTES:
            notes[str(message)] = message

    def reply(**outcome: object) -> str:
        outcome["notes"] = list(map(message_data, notes.values()))
        return json.dumps(outcome, separators=(",", ":"))

    try:
        if name not in JOBS:
            raise InputError("The studio has no such job.")
        with Run(limits.JOB_SECONDS, keep, on_progress):
            return reply(result=JOBS[name](**_arguments(request)))
    except Exception as error:
        told = _as_told(error)
        messages = [message_data(message) for message in told.messages[:_MOST_NOTES]]
        return reply(error={"kind": type(told).__name__, "messages": messages})


def _arguments(request: str | bytes) -> Document:
    try:
        arguments = json.loads(request)
        # This refuses NaN, and half of a surrogate pair.
        json.dumps(arguments, allow_nan=False, ensure_ascii=False).encode()
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not JSON: {error}.") from None
    if not isinstance(arguments, dict):
        raise InputError("The request must be a JSON object.")
    return arguments


def _decoded(value: Any, annotation: Any, place: str) -> object:
    """The value as the annotation has it. The only unions are those with None."""
    wanted, *others = members_of(annotation)
    if value is None and NoneType in others:
        return None
    shape, parts = get_origin(wanted) or wanted, get_args(wanted)
    if isinstance(wanted, type) and is_dataclass(wanted) and isinstance(value, dict):
        return _call(wanted, place, **value)
    if shape in (list, tuple) and isinstance(value, list):
        if shape is list or parts[-1] is ...:
            parts = parts[:1] * len(value)
        if len(parts) == len(value):
            return shape(_decoded(x, part, place) for x, part in zip(value, parts, strict=True))
    elif type(value) is shape or (shape is Literal and value in parts):
        return value
    elif shape is float and is_number(value):
        return float(value)
    elif shape in (int, float) and isinstance(value, str):  # As typed into a form.
        raise InputError(Fix(place.rpartition(".")[2]), f" must be a number, not {value[:60]!r}.")
    raise InputError(f"{place} cannot be {json.dumps(value)[:60]}.")


def _as_told(error: Exception) -> WordlaceError:
    if isinstance(error, GaveUp) and Fix("timeout") in error.fixes:
        return GaveUp(
            f"The studio stops a job after {limits.JOB_SECONDS} s, so the answer is unknown. "
            "Ask for less, or use the wordlace command."
        )
    if isinstance(error, WordlaceError):
        return error
    if isinstance(error, ModuleNotFoundError) and error.name == "PIL":
        return InputError("This needs the installed studio: the website cannot read pictures.")
    logging.getLogger(__name__).error("A job failed.", exc_info=error)
    return WordlaceError(
        "This is a fault in wordlace. Its terminal, or the browser's console, shows the details."
    )
