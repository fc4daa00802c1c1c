"""The files that wordlace reads and stores. Start with `puzzle_file`, `grids` or `word_lists`.

Lists                   word_lists, by list_rules; pupils and clue_sheet
Text and spreadsheets   tables, over delimited and workbooks
Solving apps            ipuz, puz, jpz and text_crosswords, over solving_apps
"""
