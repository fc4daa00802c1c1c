"""The studio: a front end in the browser, served from the user's own machine.

project  a worksheet, a book, a crossword or a solved grid. It lives in the browser, never here
job      one call into the library, which lasts as long as the request that asked for it

`server` listens, and decides who is let in. `jobs` runs the functions of `work` by name, within the
`limits`, and needs no server. The page is in `static`: start at `main.js`.
"""
