"""Design a symmetric grid around theme words, for crosswords and codewords.

style    American, where every letter is crossed, or British, where about half are
theme    a word that the grid must hold
partner  where the symmetry takes a cell or a slot: by a half turn, or from left to right
brief    a grid's size, style and symmetry, and the limits on its words and blocks
slab     six blocks or more in a solid rectangle

Start with `designer`. For one `brief`, it tries `layouts` of the themes, with blocks placed around
each by `annealing`, until one fills. `placing` puts words in a pattern that has its blocks.
"""
