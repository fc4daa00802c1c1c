"""The options of `find`, as the command and the studio offer them."""

from dataclasses import dataclass
from typing import Literal

from wordlace.core.options import option
from wordlace.letters.geometry import Orientations
from wordlace.matching.engine import Wrap


@dataclass(frozen=True, kw_only=True)
class FindOptions:
    min_length: int = option(1, "Skip shorter words.", "N", least=1)
    directions: str | None = option(None, "Only these of E, SE, S, SW, W, NW, N, NE.", "E,S,...")
    paths: Literal[4, 8] | None = option(None, "Let words turn, as in Boggle.")
    wrap: Wrap | None = option(None, "Join opposite edges.")
    orientations: Orientations = option("all", "How a shape may lie: all is turned and mirrored.")
    ignore_case: bool = option(False, "Ignore case in a grid that has both cases.")
    match_case: bool = option(False, "Tell upper case from lower.")
