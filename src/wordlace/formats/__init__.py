"""The files that wordlace reads and stores. Start with `puzzle_file`, `grids` or `word_lists`.

Text and spreadsheets   tables, over delimited and workbooks; pupils and clue_sheet
Solving apps            ipuz, puz, jpz and text_crosswords; solving_apps to write, opened to read
"""
