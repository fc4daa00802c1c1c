"""Lines, shapes and paths in a grid.

A search works on codes, one character to a letter (see `letters.codes`). `query.py` chooses the
engine: `planes.py` for shapes or a few words, `trie.py` for many words and for paths, and
`patterns.py` for a regular expression.
`engine.py` has what they share.
"""

from wordlace.matching.engine import Match
from wordlace.matching.search import Matches, find

__all__ = ["Match", "Matches", "find"]
