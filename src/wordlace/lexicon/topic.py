"""Topics: lists of words on one subject, with clues written for that subject."""

from difflib import get_close_matches
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from wordlace.core.errors import InputError
from wordlace.core.messages import Fix, MessagePart
from wordlace.letters import Word
from wordlace.lexicon.headwords import Variety, letters_of, root, roots_in, suits

_FOLDER = Path(__file__).with_name("topics")


class Topic(NamedTuple):
    name: str
    group: str
    title: str
    other_names: tuple[str, ...]
    marked_words: tuple[tuple[Word, tuple[str, ...]], ...]

    def words(self, variety: Variety, *, young: bool = False) -> list[Word]:
        """The words of one variety of English; with `young`, only those for young children."""
        suited = (each for each in self.marked_words if suits(each[1], variety))
        return [word for word, marks in suited if not young or "young" in marks]

    def best_first(self, variety: Variety, random: Random, *, young: bool = False) -> list[Word]:
        """The words in a random order, but with those that would spoil a puzzle last.

        Such a word is in the title, or it clashes with an earlier one. With `young`, the words for
        young children come first, and then the shortest of the others.
        """
        words = self.words(variety)
        random.shuffle(words)
        if young:
            easy = self.words(variety, young=True)
            words.sort(key=lambda word: 0 if word in easy else len(word.text))
        good: list[Word] = []
        for word in words:
            if root(word.text) not in roots_in(self.title) and not any(
                _gives_away(word, other) or _gives_away(other, word) for other in good
            ):
                good.append(word)
        ranked = good + [word for word in words if word not in good]
        return sorted(ranked, key=lambda word: word not in easy) if young else ranked


def _gives_away(word: Word, other: Word) -> bool:
    """Whether the other word is in this one's clue, or among its letters either way round."""
    letters, inner = letters_of(word.text), letters_of(other.text)
    is_nested = inner in letters or inner[::-1] in letters
    return is_nested or root(other.text) in roots_in(word.clue or "")


@cache
def topics() -> dict[str, Topic]:
    """Every topic by its name, in order."""
    paths = sorted(_FOLDER.glob("*/*.txt"), key=lambda path: path.stem)
    return {path.stem: _read(path) for path in paths}


def topic_named(name: str) -> Topic:
    """Case, spaces, hyphens and plurals are forgiven."""
    known = _by_any_name()
    if found := next((known[form] for form in _forms(name) if form in known), None):
        return found
    advice: list[MessagePart] = []
    for topic in nearest(name):
        advice += [" or " if advice else " Try ", Fix("topic", topic.name)]
    raise InputError(f"There is no topic {name!r}.", *advice, "." if advice else "")


def topics_about(text: str) -> list[Topic]:
    """The topics that are named like this text, are in the group of that name, or have the word."""
    known, forms, letters = _by_any_name(), _forms(text), letters_of(text)
    named = [known[form] for form in forms if form in known]
    alike = named or [known[x] for x in get_close_matches(letters, known, cutoff=0.75)]
    holding = [topic for name, topic in known.items() if len(letters) > 3 and letters in name]
    grouped = [topic for topic in topics().values() if topic.group in forms]
    listing = [
        topic
        for topic in topics().values()
        if any(letters_of(word.text) in forms for word, _ in topic.marked_words)
    ]
    return list(dict.fromkeys([*alike, *holding, *grouped, *listing]))


def nearest(text: str, most: int = 3) -> list[Topic]:
    known = _by_any_name()
    vaguely = [known[x] for x in get_close_matches(letters_of(text), known, most, cutoff=0)]
    return (topics_about(text) or list(dict.fromkeys(vaguely)))[:most]


def _forms(name: str) -> list[str]:
    """The name's letters, and what they would be in the other number."""
    letters = letters_of(name.replace("&", "and").lower().removeprefix("the "))
    plurals = [f"{letters}s", f"{letters}es", f"{letters.removesuffix('y')}ies"]
    singulars = [letters.removesuffix("s"), letters.removesuffix("es")]
    return [letters, *plurals, *singulars, f"{letters.removesuffix('ies')}y"]


@cache
def _by_any_name() -> dict[str, Topic]:
    """A topic's own name wins over its title, and that over another topic's other names."""
    each = topics().values()
    others = {_forms(name)[0]: topic for topic in each for name in topic.other_names}
    titles = {_forms(topic.title)[0]: topic for topic in each}
    return others | titles | {_forms(topic.name.replace("-", " "))[0]: topic for topic in each}


def _read(path: Path) -> Topic:
    title, also, *lines = path.read_text(encoding="utf-8").splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    return Topic(
        name=path.stem,
        group=path.parent.name,
        title=title.removeprefix("title:").strip(),
        other_names=tuple(filter(None, map(str.strip, also.removeprefix("also:").split(",")))),
        marked_words=tuple((Word(text, clue), tuple(marks.split())) for text, marks, clue in rows),
    )
