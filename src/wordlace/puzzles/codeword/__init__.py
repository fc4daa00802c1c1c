"""Codewords: a lattice with no clues, in which each letter is replaced by a number.

code     the letters, in the order of their numbers
starter  a letter that is given, wherever it stands

`builder` is the way in. `pangram` fills a lattice with every letter, from words that make a starter
necessary. `starters` proves which letters must be given.
"""
