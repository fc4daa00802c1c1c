"""The filler, held to exact cover and to its own promises."""

import re
import threading
import warnings
from itertools import product
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import wordlace
from tests.puzzles.fill.scored import Scored, fill_problem, picture, words_of
from wordlace import Alphabet, Cancelled, GaveUp, InputError, Note, Run
from wordlace.letters.word import WordList
from wordlace.puzzles.fill import filler
from wordlace.puzzles.fill.backtracking import FILLED, Tactics
from wordlace.puzzles.fill.filler import FillSearch
from wordlace.puzzles.fill.pattern import Pattern
from wordlace.puzzles.fill.plan import ranked
from wordlace.puzzles.fill.vocabulary import indexed, vocabulary
from wordlace.puzzles.slots import numbering, slot_name

SQUARE = "...\n...\n..."
DENSE = ["".join(word) for word in product("ABCDEFGH", repeat=3)]
each_list = pytest.mark.parametrize("listing", [list, Scored], ids=["short", "scored"])


@st.composite
def jobs(draw, letters="ABC"):
    """A small pattern, and scored words of which there are often just about enough."""
    width = draw(st.integers(2, 4))
    row = st.lists(st.sampled_from("........##" + letters[0]), min_size=width, max_size=width)
    pattern = Pattern.of(draw(st.lists(row, min_size=2, max_size=4)), "#", ".", Alphabet())
    assume(pattern.open_slots and pattern.cells == set().union(*pattern.slots))
    random = Random(draw(st.integers(0, 999)))
    every = ["".join(word) for n in (2, 3, 4) for word in product(letters, repeat=n)]
    words = random.sample(every, draw(st.integers(8, len(every) * 2 // 5)))
    return pattern, {word: random.randrange(1, 100) for word in words}


def rows_of(pattern):
    return [
        [
            pattern.givens.get((r, c), "." if (r, c) in pattern.cells else "#")
            for c in range(pattern.width)
        ]
        for r in range(pattern.height)
    ]


def by_exact_cover(pattern, words, slots=None):
    unused = [tuple(word) for word in words if tuple(word) not in pattern.standing.values()]
    return fill_problem(slots or pattern.open_slots, unused, pattern.givens)


@given(jobs(), st.sampled_from(["first", "normal"]))
@settings(max_examples=150)
def test_there_is_a_fill_just_when_exact_cover_finds_one(job, effort):
    pattern, words = job
    fills = wordlace.fill(rows_of(pattern), Scored(words), effort=effort)
    puzzle = fills.solve()
    assert (puzzle is None) == (by_exact_cover(pattern, words).solve() is None)
    if puzzle:
        wordlace.check(puzzle)
        assert {x.word for x in puzzle.entries if x.cells not in pattern.standing} <= words.keys()


@given(jobs(), st.booleans(), st.booleans(), st.sampled_from([2, 300]), st.sampled_from([1, 300]))
@settings(max_examples=60)
def test_either_branching_meets_each_fill_once_however_it_pauses(
    job, by_cells, is_large, plenty, sample
):
    pattern, words = job
    expected = sorted(map(sorted, by_exact_cover(pattern, words).solutions(200)))
    assume(len(expected) < 200)
    many_letters = {chr(0x4E00 + k) * 5: 1 for k in range(100 * is_large)}
    usable = vocabulary(Scored(words | many_letters), Alphabet())
    assert usable.dictionary.digits == 1 + is_large
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(filler, "STRIDE", 300)
        patch.setattr(filler, "STARTING_ROOM", 1)
        search, found = FillSearch(usable, pattern, Random(1)), []
        search.start()
        while search.run(Tactics(plenty=plenty, sample=sample, by_cells=by_cells)) == FILLED:
            found.append(sorted((x.cells, x.letters) for x in search.entries(search.words)))
    assert sorted(found) == expected


@given(jobs())
@settings(max_examples=40)
def test_a_small_grid_gets_its_best_fill(job):
    pattern, words = job
    fills = list(by_exact_cover(pattern, words).solutions(300))
    assume(0 < len(fills) < 300)
    puzzle = wordlace.fill(rows_of(pattern), Scored(words)).solve()
    score = sum(words[x.word] for x in puzzle.entries if x.cells not in pattern.standing)
    assert score == max(sum(words["".join(word)] for _, word in fill) for fill in fills)


@each_list
@given(jobs())
@settings(max_examples=15)
def test_the_slots_named_are_in_conflict_and_none_is_needless(listing, job):
    pattern, words = job
    fills = wordlace.fill(rows_of(pattern), listing(words))
    assume(not fills.obstacle and not fills.solve())
    names, numbers = re.findall(r"\d+ (?:Across|Down)", fills.obstacle), numbering(pattern.slots)
    named = [slot for slot in pattern.slots if slot_name(slot, numbers) in names]
    assert by_exact_cover(pattern, words, named).solve() is None
    for spared in named:
        assert by_exact_cover(pattern, words, [x for x in named if x != spared]).solve()


@given(jobs())
@settings(max_examples=25)
def test_counts_listings_and_sizes_do_not_depend_on_the_kind_of_list(job):
    pattern, words = job
    short, scored = (wordlace.fill(rows_of(pattern), x(words)) for x in (list, Scored))
    assert (short.obstacle, short.size) == (scored.obstacle, scored.size)
    assert list(short.solutions(5)) == list(scored.solutions(5))


def test_words_that_are_easy_to_cross_are_listed_first():
    across, down = ((0, 0), (0, 1)), ((0, 1), (1, 1))
    words = [tuple(word) for word in ("AZ", "BA", "AB", "AC")]
    order = ranked({across: words, down: words})[across]
    assert ["".join(word) for word in order] == ["BA", "AB", "AZ", "AC"]


def test_a_fill_repeats_and_varies_with_the_seed():
    fills = [wordlace.fill(SQUARE, DENSE, seed=seed).solve() for seed in (None, None, 1, 1, 2)]
    assert fills[0] == fills[1] and fills[2] == fills[3]
    assert len({fill.grid for fill in fills}) == 3


def test_limits_give_up_and_nodes_are_reported():
    reports = []
    with pytest.raises(GaveUp, match="limit of 2 nodes"):
        wordlace.fill(SQUARE, DENSE).solve(max_nodes=2, progress=reports.append)
    assert [report.nodes for report in reports] == [2]
    with pytest.raises(GaveUp, match="1e-09 s"):
        wordlace.fill(SQUARE, DENSE).solve(timeout=1e-9)


def test_a_limit_that_cuts_the_improving_short_keeps_the_fill():
    scores = {word: Random(word).randrange(100) for word in DENSE}
    reports = []
    wordlace.fill(SQUARE, Scored(scores), effort="first").solve(progress=reports.append)
    with pytest.warns(Note, match="best so far"):
        wordlace.check(wordlace.fill(SQUARE, Scored(scores)).solve(max_nodes=reports[0].nodes))


def test_a_long_search_is_cancelled():
    started = threading.Event()
    run = Run(on_progress=lambda _: started.is_set() and run.cancel())
    with run, pytest.raises(Cancelled):
        fills = wordlace.fill(["." * 9] * 9)
        started.set()
        fills.solve()


@each_list
@pytest.mark.parametrize("seed", range(4))
def test_offensive_words_and_near_repeats_are_avoided_where_there_is_a_choice(listing, seed):
    words = listing({"slut": 90, "slot": 10, "eat": 90, "eats": 90, "oats": 10})
    with warnings.catch_warnings(action="error"):
        puzzle = wordlace.fill("SL.T#...#.ATS", words, effort="first", seed=seed).solve()
    assert words_of(puzzle) == ["SLOT", "EAT", "OATS"]
    assert words_of(wordlace.fill("EAT#.ATS", words, seed=seed).solve()) == ["EAT", "OATS"]


@each_list
def test_with_no_choice_a_near_repeat_is_used(listing):
    puzzle = wordlace.fill("SL.T#...#.ATS", listing(["slot", "eat", "eats", "spare"])).solve()
    assert words_of(puzzle) == ["SLOT", "EAT", "EATS"]


@each_list
@pytest.mark.parametrize("pattern", ["SL.T", "S..T\n##.#\n##.#"])
def test_an_offensive_word_is_never_used_and_is_named_as_the_cause(listing, pattern):
    words = listing(["slut", "use", "spare", *["sect"] * (pattern != "SL.T")])
    fills = wordlace.fill(pattern, words)
    assert fills.solve() is None
    assert "took 1 offensive word from the list; see filter=False" in fills.obstacle
    assert "SLUT" in words_of(wordlace.fill(pattern, words, filter=False).solve())


@each_list
def test_a_listing_keeps_out_offensive_words_and_a_count_is_of_the_whole_list(listing):
    words = listing(["slut", "slot", "slat"])
    with pytest.warns(Note, match="took 1 offensive word"):
        assert sorted(words_of(x)[0] for x in wordlace.fill("SL.T", words)) == ["SLAT", "SLOT"]
    assert len(list(wordlace.fill("SL.T", words, filter=False))) == 3
    assert wordlace.fill("SL.T", words).count() == 3
    assert not wordlace.fill("SL.T", listing(["slut", "slot"])).is_unique()


def test_a_crosswords_own_pattern_keeps_out_offensive_words():
    with warnings.catch_warnings(action="ignore"), pytest.raises(wordlace.Impossible):
        wordlace.crossword(pattern="SL.T\nPAPA\nARTS", words=["slut", "upt"])


@each_list
def test_avoided_words_are_never_used(listing):
    words = listing(["cat", "cot", "cut"])
    assert words_of(wordlace.fill("C.T", words, avoid=["Cat", "cut"]).solve()) == ["COT"]
    assert wordlace.fill("C.T", words, avoid=["cat"]).count() == 2


def test_a_floor_holds_for_fills_and_counts():
    words = Scored({"cat": 49, "cot": 50, "cut": 60})
    assert wordlace.fill("C.T", words, 50).count() == 2
    assert wordlace.fill("CA.", words, min_score=50).solve() is None
    with pytest.raises(InputError, match="best has 60"):
        wordlace.fill("C.T", words, min_score=61)


def test_given_entries_need_not_be_listed_and_are_not_used_again():
    words = Scored({"ñu": 50, "pop": 90, "pen": 10})
    assert picture(wordlace.fill("POP#QЖX#P..", words).solve()) == "POP#QЖX#PEN"
    assert wordlace.fill("Ж..", words).obstacle.startswith("No word fits 1 Across")


def test_words_keep_their_text_and_are_spelled_by_the_alphabet():
    (entry,) = wordlace.fill("N......", Scored(["New York", "it's"])).solve().entries
    assert (entry.text, entry.word) == ("New York", "NEWYORK")
    (entry,) = wordlace.fill("..", Scored(["ijs", "is het"]), language="nl").solve().entries
    assert entry.letters == ("IJ", "S")


def test_a_word_listed_again_keeps_its_first_text_and_clue_and_its_last_score():
    listed = [("Cat", None), ("dog", "Barker"), ("cat", "Purrer"), ("C-A-T", "Mouser")]
    dictionary = indexed(WordList(listed, [10, 20, 30, 5]), Alphabet())
    assert dictionary.lookup(tuple("CAT")) == ("Cat", "Purrer")
    assert [dictionary.score(tuple(x)) for x in ("CAT", "DOG", "EEL", "CA")] == [5, 20, None, None]


def test_two_cells_are_not_taken_for_a_letter_of_both():
    dictionary = indexed(["ijs", "is"], Alphabet("nl"))
    assert dictionary.lookup(("IJ", "S")).text == "ijs"
    assert dictionary.lookup(("I", "J", "S")) is dictionary.lookup(("IS",)) is None


def test_more_words_join_the_dictionary_in_use_and_their_scores_win():
    def fills(pattern, *words, **options):
        return [x for puzzle in wordlace.fill(pattern, *words, **options) for x in words_of(puzzle)]

    more = WordList(["rizz", "razz"], [90, 0])
    assert fills("R.ZZ") == ["RAZZ"] and fills("R.ZZ", more_words=more) == ["RIZZ"]
    assert fills("R.ZZ") == ["RAZZ"]
    own = WordList(["cat", "cot"], [70, 10])
    assert sorted(fills("C.T", own, more_words=["cut", "cot"], min_score=50)) == ["CAT", "CUT"]
    placed = wordlace.fill("..\n..", ["ox"], more_words=["to"], smudged=True).solve()
    assert sorted(words_of(placed)) == ["OX", "TO"]


def test_more_words_keep_a_crosswords_built_in_clues():
    with Run(on_note=lambda _: None):
        puzzle = wordlace.crossword(pattern="QX.\n.#.\n...", more_words={"qxa": "Ours"}, seed=1)
    clues = {entry.word: entry.clue for entry in puzzle.entries}
    assert clues.pop("QXA") == "Ours" and len(clues) == 3 and all(clues.values())


def test_a_list_is_indexed_once_until_it_changes():
    words = WordList(["cat", "cot"], [10, 20])
    assert indexed(words, Alphabet()) is indexed(words, Alphabet())
    assert words_of(wordlace.fill("C.T", words).solve()) == ["COT"]
    words.scores[0] = 30
    assert words_of(wordlace.fill("C.T", words).solve()) == ["CAT"]
    words.append(wordlace.Word("cut"))
    assert words_of(wordlace.fill("C.T", words).solve()) == ["CUT"]


@pytest.mark.parametrize("letters", ["ABC", [chr(0x4E00 + k) for k in range(70)]])
def test_the_index_agrees_with_a_scan_of_the_list(letters):
    random = Random(1)
    words = [tuple(random.choices(letters, k=random.randrange(7))) for _ in range(1500)]
    scores = [random.randrange(-5, 5) for _ in words]
    last = {word: score for word, score in zip(words, scores, strict=True) if word}
    usable = vocabulary(WordList(map("".join, words), scores), Alphabet())
    dictionary = usable.dictionary
    assert {x: dictionary.scores[dictionary.number(x)] for x in last} == last
    assert dictionary.number(()) is dictionary.number(tuple(letters[:1]) * 7) is None
    for word in list(last)[:50]:
        blanks = [x if random.random() < 0.3 else None for x in word]
        alike = [x for x in last if len(x) == len(word)]
        fits = [x for x in alike if all(a in (None, b) for a, b in zip(blanks, x, strict=True))]
        found = map(dictionary.letters, usable.fitting(blanks))
        assert list(found) == sorted(fits, key=lambda x: (-last[x], x))


@pytest.mark.parametrize("seed", range(6))
def test_a_dead_end_in_a_large_grid_does_not_stall_the_search(seed):
    frame = [".....#", ".#.#.#", ".....#", ".#.#.#", ".....#", "######"]
    rows = [row * 10 for row in frame] * 10
    wordlace.check(wordlace.fill(rows, effort="first").solve(seed=seed, max_nodes=30_000))


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"effort": "more"}, "first, normal or hard"),
        ({"min_score": "50"}, "a number"),
        ({"min_score": float("nan")}, "a number"),
        ({"avoid": "cat"}, "list of words"),
        ({"language": "sv"}, "no built-in dictionary for sv"),
        ({"smudged": True}, "needs the words"),
    ],
)
def test_bad_options_are_refused(options, says):
    with pytest.raises(InputError, match=says):
        wordlace.fill("...", **options)


@pytest.mark.parametrize("score", [10**400, float("nan"), float("inf"), "high", None])
def test_a_score_must_be_a_number(score):
    with pytest.raises(InputError, match="not a number"):
        wordlace.fill("C.T", Scored({"cat": score}))


def test_the_built_in_dictionary_keeps_to_known_and_decent_words():
    assert words_of(wordlace.fill("S.OT#SL.T", effort="first").solve())[1] != "SLUT"
    assert not wordlace.fill("SL.T", avoid=["slot", "slat", "slit"]).solve()
    assert words_of(wordlace.fill("ICECREA.").solve()) == ["ICECREAM"]
    assert not wordlace.fill("COLOU.").solve() and wordlace.fill("COLOU.", language="en-GB").solve()
    assert not wordlace.fill("ABFARA.").solve()
    assert words_of(wordlace.fill("ABFARA.", min_score=0).solve()) == ["ABFARAD"]
    assert words_of(wordlace.fill("СПАСИБ.", language="ru").solve()) == ["СПАСИБО"]


def test_the_command_names_the_slots_in_conflict(cli):
    said = "There is no fill: 1 Across (QU?Z) and 2 Down (?BRA) cannot both have words.\n"
    pattern = "QU.Z#...\n##B#####\n##R#####\n##A#####"
    words = {"w.txt": "QUIZ;50\nABRA;50\nCAT;50\nDOG;50\n"}
    assert cli("fill", "-", "--words", "w.txt", stdin=pattern, files=words) == (1, "", said)


def test_lists_merge_and_the_later_score_wins(cli):
    files = {
        "a.txt": "CAT;90\nCOT;60\nCUT;10",
        "b.txt": "cat;5\ndog;50",
        "c.txt": "cot\nowl",
        "g.txt": "C.T",
    }

    def filled(*lists):
        return cli(
            "fill", "g.txt", *(f"--words={x}.txt" for x in lists), "--min-score=55", files=files
        ).out

    assert [filled(*"ba"), filled(*"ab"), filled(*"abc")] == ["CAT\n", "COT\n", "COT\n"]


def test_fractions_of_a_score_count(cli):
    files = {"a.txt": "CAT;4.2\nCOT;4.7\nCUT;4.4", "g.txt": "C.T"}
    assert cli("fill", "g.txt", "--words=a.txt", files=files).out == "COT\n"
    for floor, count in {"0": "3\n", "4.3": "2\n", "4.7": "1\n"}.items():
        assert cli("fill", "g.txt", "--words=a.txt", "--count", "--min-score", floor).out == count
