"""Set an author's words: titles in display type, and Markdown as lines of text."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from wordlace.core.messages import Fix
from wordlace.core.rich_text import Effect, Span, from_spans
from wordlace.core.run import note
from wordlace.render.drawing import (
    BLACK,
    END,
    MIDDLE,
    START,
    Block,
    Ink,
    Line,
    Text,
    mirrored,
    moved,
    stacked,
)
from wordlace.render.parts import PrintArea
from wordlace.render.typesetter import LEADING, starts_right_to_left, tidy

_HEADINGS = {"h1": 1.4, "h2": 1.2}
_EFFECTS: dict[str, Effect] = {"strong": "bold", "em": "italic"}
_INDENT, _SPACING = 1.6, 0.6  # In units of the text's size.
_MOST_HELD = 8  # How much of a run of headings stays with what follows, in the same units.
_DEEPEST = 60  # A quotation takes one level, and a list two.
_DASHED_LINE = re.compile(r"(?:[-*+][ \t]+){3}")

_Rule = Callable[[StateBlock, int, int, bool], bool]


def display(
    text: str | None,
    area: PrintArea,
    size: float,
    *,
    lines: int = 3,
    bold: bool = True,
    ink: Ink = BLACK,
    leading: float = 1.15,
) -> Block:
    """Large centred type, in even lines that break only at spaces, unless that would dwarf it."""
    typesetter, words = area.typesetter, tidy(text or "").split()

    def wrapped(room: float) -> list[str]:
        rows = words[:1]
        for word in words[1:]:
            if typesetter.width(longer := f"{rows[-1]} {word}", bold) <= room:
                rows[-1] = longer
            else:
                rows.append(word)
        return rows

    if not words:
        return Block()
    least, widest = area.size(size / 3), max(typesetter.width(x, bold) for x in words)
    size = min(area.size(size), area.width / max(widest, 1))
    while size * 0.95 >= least and len(wrapped(area.width / size)) > lines:
        size *= 0.95
    if size < least:
        size, rows = least, typesetter.wrap(" ".join(words), area.width / least, bold)
    else:
        count = len(wrapped(room := area.width / size))
        while room * 0.95 >= widest > 0 and len(wrapped(room * 0.95)) == count:
            room *= 0.95
        rows = wrapped(room)
    line = Text(area.width / 2, 0, "", size, MIDDLE, bold, ink, starts_right_to_left(words[0]))
    marks = [
        line._replace(y=(0.92 + k * leading) * size, text=row, face=typesetter.face)
        for k, row in enumerate(rows)
    ]
    return Block(marks, ((len(rows) - 1) * leading + 1.15) * size)


def _parser() -> MarkdownIt:
    """CommonMark, without the ways in which it drops text.

    It drops all that follows too deep a nesting, and any line like `[Answer]: owl`. Here those are
    plain text, and so is a line like `- - - cut here`, which is no list of lists.
    """

    def shallow(rule: _Rule) -> _Rule:
        def guarded(state: StateBlock, line: int, end: int, silent: bool) -> bool:
            start = state.bMarks[line] + state.tShift[line]
            is_text = state.level >= _DEEPEST or _DASHED_LINE.match(state.src, start)
            return not is_text and rule(state, line, end, silent)

        return guarded

    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": _DEEPEST + 3})
    rules, ended = parser.disable("reference").block.ruler, ["paragraph", "blockquote"]
    rules.at("list", shallow(list_block), {"alt": ended})
    rules.at("blockquote", shallow(blockquote), {"alt": [*ended, "list"]})
    return parser


_MARKDOWN = _parser()


class Markdown(NamedTuple):
    """It sets paragraphs, headings, lists, quotations, bold and italics, in a centred column."""

    area: PrintArea
    width: float
    size: float
    anchor: float = START
    ink: int = BLACK

    def blocks(self, markdown: str) -> list[Block]:
        """What must stay on one page: a line, or a heading with its first line. Gaps are blank."""
        tokens = _MARKDOWN.parse(markdown)
        for token in tokens:  # Emphasis may nest too deeply for a tree, so it stays out of it.
            token.meta["inline"], token.children = token.children, None
        blocks = list(self._blocks(SyntaxTreeNode(tokens).children, 0))
        while blocks and not blocks[-1].marks:
            blocks.pop()
        if starts_right_to_left(markdown):
            blocks = [Block(mirrored(x.marks, self.width), x.height) for x in blocks]
        margin = (self.area.width - self.width) / 2
        return [Block(moved(x.marks, margin, 0), x.height) for x in blocks]

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], left: float) -> Iterator[Block]:
        held: list[Block] = []
        for k, node in enumerate(nodes):
            if node.type == "heading":
                if stacked(held).height > _MOST_HELD * self.size:
                    yield stacked(held)
                    held = []
                larger = self._replace(size=self.size * _HEADINGS.get(node.tag, 1))
                held += [self._gap(1)] if k and not held else []
                held += [*larger._lines(node, left), self._gap(1 / 2)]
                continue
            for block in self._body(node, left):
                yield stacked([*held, block])
                held = []
        if held:
            yield stacked(held)

    def _body(self, node: SyntaxTreeNode, left: float) -> Iterator[Block]:
        inner = min(left + _INDENT * self.size, self.width / 2)
        if node.type.endswith("_list"):
            yield from self._replace(anchor=START)._list(node, inner)
        elif node.type == "blockquote":
            yield from self._blocks(node.children, inner)
        elif node.type == "hr":
            ends = [(share * self.width, self.size / 2) for share in (0.4, 0.6)]
            yield from (Block([Line(ends, self.ink)], self.size), self._gap(1))
        else:
            yield from self._lines(node, left)
            yield self._gap(1 / 3 if node.hidden else 1)

    def _list(self, node: SyntaxTreeNode, left: float) -> Iterator[Block]:
        counts_itself = len({item.info for item in node.children}) == 1  # As in 1. 1. 1.
        for count, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            number = count if counts_itself else item.info
            mark = "•" if node.type == "bullet_list" else f"{number}."
            lead = Text(left - self.size / 2, self.size, mark, self.size, END, ink=self.ink)
            first, *rest = list(self._blocks(item.children, left)) or [Block((), self.size)]
            yield from (Block([lead, *first.marks], first.height), *rest)
        yield self._gap(1 / 2)

    def _lines(self, node: SyntaxTreeNode, left: float) -> Iterator[Block]:
        write, room, size = self.area.typesetter.paragraph, self.width - left, self.size
        for text in _typed_lines(node):
            bold = node.type == "heading"
            # With no leading, every line lies on the first baseline, ready to be a block.
            lines = write(text, room, size, anchor=self.anchor, bold=bold, ink=self.ink, leading=0)
            yield from (Block([x.moved(left, 0)], 1.1 * LEADING * size) for x in lines.marks)

    def _gap(self, share: float) -> Block:
        return Block((), share * _SPACING * self.size)


def _typed_lines(node: SyntaxTreeNode) -> list[str]:
    """Those of a heading, a paragraph or a block of code. A typed line break is meant."""
    if node.children:
        return list(_emphasized(node.children[0].meta["inline"]))
    opening = [node.markup + node.info] if node.info.strip() else []  # As in ~~~ cut here ~~~
    return [*opening, *node.content.splitlines()]


def _emphasized(tokens: Sequence[Token]) -> Iterator[str]:
    depths, line, address = dict.fromkeys(_EFFECTS, 0), list[Span](), ""
    for token in tokens:
        if token.tag in depths:
            depths[token.tag] += token.nesting
        elif token.tag == "br":
            yield from_spans(line)
            line = []
        elif token.type == "image":
            cause = f"The picture {token.attrs['src']!r} is left out of the text. Name it with "
            note(cause, Fix("picture"), ".")
        elif token.type == "link_open":  # Paper cannot be clicked.
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        else:
            text = address if token.type == "link_close" else token.content
            line.append((text, frozenset(_EFFECTS[tag] for tag in depths if depths[tag])))
    yield from_spans(line)
