"""Options, each declared once as a field of a frozen dataclass, and checked here alone.

Keywords in Python, flags, manifest keys and the studio's forms are all made from those fields. The
annotation gives an option's type and choices, and `option(...)` gives the rest of its `Setting`.
"""

import inspect
import math
import re
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import Field, field, fields
from functools import cache, wraps
from numbers import Integral, Real
from types import UnionType
from typing import (
    Any,
    Concatenate,
    Generic,
    Literal,
    NamedTuple,
    ParamSpec,
    Protocol,
    TypeGuard,
    TypeVar,
    Union,
    get_args,
    get_origin,
    overload,
)

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix

Keywords = ParamSpec("Keywords")
A = TypeVar("A")
B = TypeVar("B")
Chosen = TypeVar("Chosen")
Value = TypeVar("Value")
_First = TypeVar("_First", contravariant=True)
_Last = TypeVar("_Last", contravariant=True)
_Result = TypeVar("_Result", covariant=True)


_SWITCHES = {
    "yes": True,
    "true": True,
    "x": True,
    "1": True,
    "no": False,
    "false": False,
    "0": False,
}


def is_whole(value: object) -> TypeGuard[int]:
    """Whether this is an integer, of Python's or of NumPy's. True is not one."""
    return isinstance(value, Integral) and not isinstance(value, bool)


def is_text(value: object) -> TypeGuard[str]:
    """Whether this is a string that can be written out. Undecoded bytes cannot."""
    return isinstance(value, str) and (value.isascii() or not re.search("[\ud800-\udfff]", value))


def is_number(value: object) -> TypeGuard[float]:
    """Whether a float can hold this."""
    if is_whole(value):
        return abs(value) < sys.float_info.max
    return isinstance(value, Real) and not isinstance(value, bool)


class _Named(Fix):
    """An option as the subject of a sentence, where Python needs no `=...` after it."""

    def __str__(self) -> str:
        return self.option


class Setting(NamedTuple):
    """All that is known of one option."""

    name: str
    default: Any
    types: tuple[type, ...]
    """Those of str, bool, int and float that it takes."""
    choices: tuple[Any, ...]
    help: str
    example: str | None = None
    """The form of a value, such as N or WIDTHxHEIGHT."""
    least: int = 0
    most: int | None = None
    """The range of a whole number."""
    is_positive: bool = False
    """Whether a float must be above 0. It may then be infinite."""
    usual: Any = None
    """What a default of None usually amounts to, for a form to show."""
    parse: Callable[[Any], object] | None = None
    """For a value with a form of its own, such as 14x9: gives its normal form, or refuses it."""
    reads: str | None = None
    """What kind of file a value names. In Python it is the contents, which their user judges."""
    formats: tuple[str, ...] = ()
    """The suffixes of the formats in which it does something, if not in all."""

    @property
    def kind(self) -> type:
        """The type of what a person gives."""
        return self.types[0]

    def from_text(self, text: str) -> object:
        """What a flag or a spreadsheet's cell means. A misfit stays text, for `checked` to name."""
        if self.kind is bool:
            return _SWITCHES.get(text.lower(), text)
        if self.kind in (int, float):
            with suppress(ValueError):
                return self.kind(text)
        return {_bare(str(choice)): choice for choice in self.choices}.get(_bare(text), text)

    def checked(self, value: Any) -> Any:
        """The value in its normal form, or an `InputError` that says what it must be."""
        if value is self.default or self.reads:
            return value
        if self.parse:
            return self.parse(value)
        if not any(self._fits(value, each) for each in self.types):
            wanted = " or ".join(map(self._wanted, self.types))
            raise InputError(_Named(self.name), f" must be {wanted}, not {repr(value)[:60]}.")
        return int(value) if is_whole(value) else value  # Not NumPy's.

    def _fits(self, value: Any, kind: type) -> bool:
        if kind is bool:
            return isinstance(value, Hashable) and value in (True, False)
        if kind is float:
            return is_number(value) and (value > 0 if self.is_positive else math.isfinite(value))
        if kind is int:
            fits = is_whole(value) and self.least <= value <= (self.most or math.inf)
        else:
            fits = is_text(value)
        return fits and (not self.choices or value in self.choices)

    def _wanted(self, kind: type) -> str:
        if self.choices:
            *others, last = self.choices
            return f"{', '.join(map(str, others))} or {last}"
        if kind is int:
            return f"a whole number from {self.least} " + (
                f"to {self.most:,}" if self.most else "up"
            )
        if kind is float:
            return "a number above 0" if self.is_positive else "a number"
        return "true or false" if kind is bool else "text"


def _bare(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def option(default: Value, help: str, example: str | None = None, **more: Any) -> Value:
    """A field that front ends offer. `more` holds the last fields of a `Setting`."""
    return field(default=default, metadata={"help": help, "example": example, **more})


class Options:
    """The base of a frozen dataclass of options, which checks each as it is made."""

    def __post_init__(self) -> None:
        options: type = type(self)
        for name, setting in settings_of(options).items():
            if (value := getattr(self, name)) is not setting.default:
                object.__setattr__(self, name, setting.checked(value))


@cache
def settings_of(options: type) -> dict[str, Setting]:
    return {each.name: _setting(each) for each in fields(options) if each.metadata}


def members_of(annotation: object) -> tuple[Any, ...]:
    """The alternatives of a union, or else the one type."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def _setting(declared: Field[Any]) -> Setting:
    members = members_of(declared.type)
    choices = next((get_args(x) for x in members if get_origin(x) is Literal), ())
    kinds = (*members, *map(type, choices))
    types = tuple(x for x in (str, bool, int, float) if x in kinds) or (str,)
    return Setting(declared.name, declared.default, types, choices, **declared.metadata)


class _MayBeBare(Protocol[_First, _Last, _Result]):
    """A function whose first parameter has a default."""

    def __call__(self, first: _First = ..., last: _Last = ..., /) -> _Result: ...


class _MayBeKeywords(Protocol[_First, Keywords, _Result]):
    def __call__(
        self, first: _First = ..., /, *_: Keywords.args, **given: Keywords.kwargs
    ) -> _Result: ...


class keywords(Generic[Keywords, Chosen]):
    """Offer a function's last parameter, a dataclass of options, as keywords."""

    def __init__(self, options: Callable[Keywords, Chosen]) -> None:
        self._options: Any = options

    @overload
    def __call__(
        self, function: _MayBeBare[A, Chosen, Value]
    ) -> _MayBeKeywords[A, Keywords, Value]: ...

    @overload
    def __call__(
        self, function: Callable[[A, Chosen], Value]
    ) -> Callable[Concatenate[A, Keywords], Value]: ...

    @overload
    def __call__(
        self, function: Callable[[A, B, Chosen], Value]
    ) -> Callable[Concatenate[A, B, Keywords], Value]: ...

    @overload
    def __call__(
        self, function: Callable[[A, A, A, A, Chosen], Value]
    ) -> Callable[Concatenate[A, A, A, A, Keywords], Value]: ...

    def __call__(self, function: Any) -> Any:
        return self._offering(function, self._options)

    def given(
        self, function: Callable[[A, B, dict[str, Any]], Value]
    ) -> Callable[Concatenate[A, B, Keywords], Value]:
        """For a function that must tell a default from the same value given."""

        def checked(**given: Any) -> dict[str, Any]:
            self._options(**{name: value for name, value in given.items() if value is not None})
            return given

        return self._offering(function, checked)

    def _offering(self, function: Any, gather: Callable[..., object]) -> Callable[..., Any]:
        signature = inspect.signature(function)
        *leading, last = signature.parameters.values()

        @wraps(function)
        def with_keywords(*arguments: Any, **given: Any) -> Any:
            own = {x.name: given.pop(x.name) for x in leading if x.name in given}
            chosen = gather(*arguments[len(leading) :], **given)
            return function(*arguments[: len(leading)], **own, **{last.name: chosen})

        offered = [*leading, *inspect.signature(self._options).parameters.values()]
        helps = (f"\n    {x.name}: {x.help}" for x in settings_of(self._options).values())
        vars(with_keywords)["__signature__"] = signature.replace(parameters=offered)
        with_keywords.__doc__ = f"{function.__doc__}{''.join(helps)}"
        return with_keywords
