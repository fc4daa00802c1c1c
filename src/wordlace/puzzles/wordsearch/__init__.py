"""Word searches in which every word is hidden exactly once, and nothing unwanted is.

job            what is asked for: words, directions, message, mask and words to avoid
frame          the empty grid at one size, with its cells numbered in reading order
line           the cells of one word, from its first letter to its last
layout         a line for each word, such that lines agree where they cross
draft          a frame with some of its letters written
unwanted word  a listed or avoided word that can be read where it must not be
padding        the letters in the cells that neither words nor message take

Start with `builder`. `sizing` chooses frames, and the `packer` looks for a layout in each. The
`exhaustive` search proves things about small frames.
"""
