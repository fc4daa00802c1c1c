"""Lines, shapes and paths in a grid. Start with `search.py`.

A search works on codes, one character to a letter (see `letters.codes`). `words.py`, `shapes.py`
and `patterns.py` prepare what is sought. `planes.py` finds shapes or a few words, and `trie.py`
finds many words or paths. `engine.py` has what they all share.
"""

from wordlace.matching.engine import Match
from wordlace.matching.search import FindOptions, Matches, find

__all__ = ["FindOptions", "Match", "Matches", "find"]
