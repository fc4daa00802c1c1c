"""Small kernels that between them take every kind of argument. The tests compile them."""

from typing import Annotated, NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.kernels import Array, Bytes, Floats, Int32s, Text, helper, log, record

TALLY = record("calls", "total")
FACTOR, LAST, NOT_THERE = 3, -1, 99


class Scaled(NamedTuple):
    values: Int32s
    scale: float


class Shifted(NamedTuple):
    values: Int32s
    scale: int


def total(numbers: Scaled | Shifted, tally: Annotated[Array, TALLY, 0]) -> tuple[float, bool]:
    tally.calls += 1
    for value in numbers.values:
        tally.total += value
    return tally.total * numbers.scale, tally.calls > 1


def corner(table: Annotated[Floats, 2], text: Bytes, place: int, negated: bool) -> float:
    if place == NOT_THERE:
        raise InputError("Not there.")
    return (table[LAST, 0] + tripled(text[place])) * (-1 if negated else 1)


@helper
def tripled(number):
    return FACTOR * number


def logarithms(numbers: Floats) -> None:
    for k in range(len(numbers)):
        numbers[k] = log(numbers[k])


def wait_for(flags: Int32s) -> int:
    flags[1] = 1
    for step in range(1 << 34):
        flags[2 + (step & flags[3])] += 1  # This may change flags[0], which is so read anew.
        if flags[0]:
            return step
    return -1


def last_byte(text: Text) -> tuple[int, int]:
    return len(text), text[-1] if len(text) else 0


KERNELS = [total, corner, last_byte, logarithms, wait_for]
