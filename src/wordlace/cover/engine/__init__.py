"""The counting engine. Start with `algorithm_x.py`, which is the whole search.

It keeps its live options on one of `boards.py`. `memo.py` and `endgame.py` only make it faster.
"""
