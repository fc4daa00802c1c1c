"""Fill a pattern from a list of words, or restore a smudged word search.

pattern     a grid of blocks, empty cells and given letters
slot        a run of two or more cells, across or down
dictionary  a list of words, indexed; a vocabulary is the part of it that one fill may use
merit       a word's score, as the filler weighs it
blemish     an offensive word, or one that nearly repeats another

To learn how a grid is filled, read `filler`, and then its kernel `backtracking`.

`builder` is `wordlace.fill`. Its `plan` sends one fill to the filler, and counts, listings and
fill-ins to exact cover. A `draft` answers an editor's questions about a grid.
"""
