"""Random numbers for kernels: the same on every machine, and a few cycles each.

They are the top halves of a 64-bit linear congruential generator, with Knuth's MMIX constants.
"""

from array import array
from random import Random
from typing import Any

from wordlace.core.kernels import UInt64s, helper, signed, unsigned

Dice = UInt64s
"""The generator's state, in an array of one."""


def new_dice(random: Random) -> Any:
    return array("Q", [random.getrandbits(64)])


@helper
def below(dice: Dice, limit: int) -> int:
    """A whole number from 0 up to the limit, which is left out."""
    return _roll(dice) * limit >> 32


@helper
def fraction(dice: Dice) -> float:
    """A number between 0 and 1, and never either."""
    return (_roll(dice) + 0.5) / 2**32


@helper
def _roll(dice: Dice) -> int:
    dice[0] = dice[0] * unsigned(6364136223846793005) + unsigned(1442695040888963407)
    return signed(dice[0] >> unsigned(32))
