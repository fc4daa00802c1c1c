"""Exact cover with multiplicities, colors and exclusions. It knows nothing about letters.

A solution is a set of options that covers each primary item once (or from `lo` to `hi` times)
and each secondary item at most once, unless the options that share it give it the same color.
"""

from wordlace.cover.dlx import Option, read_dlx, write_dlx
from wordlace.cover.pieces import placements
from wordlace.cover.problem import Best, ModelSize, Problem
from wordlace.cover.search import Progress, SearchOptions
from wordlace.cover.solving.conflict import Conflict

__all__ = [
    "Best",
    "Conflict",
    "ModelSize",
    "Option",
    "Problem",
    "Progress",
    "SearchOptions",
    "placements",
    "read_dlx",
    "write_dlx",
]
