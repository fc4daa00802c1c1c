"""A puzzle on paper or a screen. Start with `saving.py`; for a page, `parts.py` and `layout.py`.

What a reader sees   sheet and translations; style holds the options
Where it goes        parts and layout, which use boards and typesetter
What paints it       pdf and svg, from the pages that printing makes; docx; web/
Plain text           terminal
"""
