"""A manifest becomes puzzles, pages and a jacket.

document  a manifest as TOML or JSON gives it, or as Python's keywords or the flags build it
recipe    how one puzzle of the book is made, or the finished puzzle
matter    the pages before and after the puzzles and their keys, and the dividers between sections

`making` is the way in. `manifest` checks a document against the `schema`, and turns its entries
into `recipes`. `variety` makes the puzzles. `binding` puts their pages in order with the `matter`,
and `jacket` wraps them. Both set text with `typography`, and keep to what the `press` asks.
"""
