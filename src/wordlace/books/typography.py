"""Set Markdown as lines of type: paragraphs, headings, lists, quotations, bold and italics."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from wordlace.core.messages import Fix
from wordlace.core.run import note, tick
from wordlace.render.drawing import BLACK, END, START, Block, Ink, Line, Text, mirrored, stacked
from wordlace.render.typesetter import LEADING, Typesetter, starts_right_to_left, tidy

_HEADINGS = {"h1": 1.4, "h2": 1.2}
_INDENT, _SPACING = 1.6, 0.6  # In units of the text's size.
_MOST_HELD = 8  # How much of a run of headings stays with what follows, in the same units.
_DEEPEST = 60  # A quotation takes one level, and a list two.
_DASHED_LINE = re.compile(r"(?:[-*+][ \t]+){3}")

_Rule = Callable[[StateBlock, int, int, bool], bool]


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


class _Span(NamedTuple):
    text: str
    bold: bool = False
    slanted: bool = False


_BREAK = _Span("\n")


class RichText(NamedTuple):
    typesetter: Typesetter
    width: float
    size: float
    anchor: float = START
    ink: Ink = BLACK

    def blocks(self, markdown: str) -> list[Block]:
        """What must stay on one page: a line, or a heading with its first line. Gaps are blank."""
        tokens = _MARKDOWN.parse(markdown)
        for token in tokens:  # Emphasis may nest too deeply for a tree, so it stays out of it.
            token.meta["inline"], token.children = token.children, None
        blocks = list(self._blocks(SyntaxTreeNode(tokens).children, 0))
        while blocks and not blocks[-1].marks:
            blocks.pop()
        if starts_right_to_left(markdown):
            return [Block(mirrored(block.marks, self.width), block.height) for block in blocks]
        return blocks

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], left: float) -> Iterator[Block]:
        gap, held = Block((), _SPACING * self.size), list[Block]()
        for k, node in enumerate(nodes):
            if node.type == "heading":
                if stacked(held).height > _MOST_HELD * self.size:
                    yield stacked(held)
                    held = []
                size = self.size * _HEADINGS.get(node.tag, 1)
                lines = self._replace(size=size)._lines(list(_spans(node, bold=True)), left)
                held += [gap if k and not held else Block(), *lines, Block((), gap.height / 2)]
                continue
            for block in self._body(node, left, gap):
                yield stacked([*held, block]) if held else block
                held = []
        if held:
            yield stacked(held)

    def _body(self, node: SyntaxTreeNode, left: float, gap: Block) -> Iterator[Block]:
        if node.type.endswith("_list"):
            yield from self._list(node, left)
        elif node.type == "blockquote":
            yield from self._blocks(node.children, self._indented(left))
        elif node.type == "hr":
            ends = [(share * self.width, self.size / 2) for share in (0.4, 0.6)]
            yield from (Block([Line(ends, self.ink)], self.size), gap)
        else:
            yield from self._lines(list(_spans(node)), left)
            yield Block((), gap.height / 3) if node.hidden else gap

    def _list(self, node: SyntaxTreeNode, left: float) -> Iterator[Block]:
        inner, plain = self._indented(left), self._replace(anchor=START)
        counts_itself = len({item.info for item in node.children}) == 1  # As in 1. 1. 1.
        for count, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            number = count if counts_itself else item.info
            mark = "•" if node.type == "bullet_list" else f"{number}."
            lead = Text(inner - self.size / 2, self.size, mark, self.size, END, ink=self.ink)
            first, *rest = list(plain._blocks(item.children, inner)) or [Block((), self.size)]
            yield from (Block([lead, *first.marks], first.height), *rest)
        yield Block((), _SPACING * self.size / 2)

    def _indented(self, left: float) -> float:
        return min(left + _INDENT * self.size, self.width / 2)

    def _lines(self, spans: Sequence[_Span], left: float) -> Iterator[Block]:
        size, room = self.size, (self.width - left) / self.size
        right_to_left = starts_right_to_left("".join(x.text for x in spans))
        for line in self._wrapped(spans, room):
            by_face = groupby(line, lambda x: x[1:])
            runs = [_Span("".join(x.text for x in run), *face) for face, run in by_face]
            x, marks = left + self.anchor * (room - self._width(runs)) * self.size, []
            for run in runs:
                face = run.bold, self.ink, right_to_left, run.slanted
                marks.append(Text(x, size, run.text, size, START, *face))
                x += self._width([run]) * self.size
            yield Block([mark for mark in marks if mark.text], 1.1 * LEADING * self.size)

    def _wrapped(self, spans: Sequence[_Span], room: float) -> Iterator[list[_Span]]:
        line: list[_Span] = []
        for word in self._words(spans, room):
            tick()
            if word == [_BREAK] or (line and self._width(line + word) > room):
                yield line
                line = []
            if word != [_BREAK]:
                first, *rest = word
                line += word if line else [first._replace(text=first.text.lstrip(" ")), *rest]
        yield line

    def _words(self, spans: Sequence[_Span], room: float) -> Iterator[list[_Span]]:
        """Each with the space before it. A word may change its face, as in "**eight**,"."""
        word: list[_Span] = []
        for span in spans:
            if span == _BREAK:
                yield from filter(None, [word, [span]])
                word = []
                continue
            for k, text in enumerate(tidy(span.text).split(" ")):
                for j, part in enumerate(self.typesetter.wrap(text, room, span.bold)):
                    if (k or j) and word:
                        yield word
                        word = []
                    word.append(span._replace(text=f" {part}" if k and not j else part))
        yield from filter(None, [word])

    def _width(self, spans: Sequence[_Span]) -> float:
        return sum(self.typesetter.width(x.text, x.bold) for x in spans if x.text)


def _spans(node: SyntaxTreeNode, bold: bool = False) -> Iterator[_Span]:
    """Those of a heading, a paragraph or a block of code. A typed line break is meant."""
    if node.children:
        yield from _inline(node.children[0].meta["inline"], int(bold))
        return
    opening = [node.markup + node.info] if node.info.strip() else []  # As in ~~~ cut here ~~~
    for k, text in enumerate([*opening, *node.content.splitlines()]):
        yield from [_BREAK, _Span(text)] if k else [_Span(text)]


def _inline(tokens: Sequence[Token], strong: int) -> Iterator[_Span]:
    depth, address = {"strong": strong, "em": 0}, ""
    for token in tokens:
        face = depth["strong"] > 0, depth["em"] > 0
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "br":
            yield _BREAK
        elif token.type == "image":
            cause = f"The picture {token.attrs['src']!r} is left out of the text. Name it with "
            note(cause, Fix("picture"), ".")
        elif token.type == "link_open":  # Paper cannot be clicked.
            address = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif text := address if token.type == "link_close" else token.content:
            yield _Span(text, *face)
