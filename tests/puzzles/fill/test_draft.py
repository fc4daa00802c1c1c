from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tests.puzzles.fill.scored import Scored
from wordlace import Alphabet, Impossible
from wordlace.puzzles.fill.draft import GridDraft, another_fill, mended
from wordlace.puzzles.fill.pattern import Pattern
from wordlace.puzzles.fill.vocabulary import vocabulary

WORDS = Scored({"cat": 50, "cap": 70, "cab": 90, "tin": 50, "pen": 60, "pin": 40})
CORNER = "CA.\n##.\n##."


def draft(rows, words=WORDS, **more):
    return GridDraft(Pattern.of(rows, "#", ".", Alphabet()), vocabulary(words, Alphabet(), **more))


def offered(draft, slot):
    return [(x.text, x.score) for x in draft.candidates(draft.pattern.slots[slot])]


def test_candidates_come_best_first_and_leave_each_crossing_a_word():
    assert offered(draft(CORNER), 0) == [("cap", 70), ("cat", 50)]
    assert offered(draft(CORNER, avoid=["tin"]), 0) == [("cap", 70)]
    assert offered(draft(CORNER, min_score=50), 1) == [("pen", 60), ("tin", 50)]


def test_a_word_that_another_slot_needs_is_not_offered():
    assert offered(draft("P.N#PE."), 0) == [("pin", 40)]


def test_tightness_of_slots_and_cells():
    corner = draft(CORNER)
    assert list(corner.counts().values()) == [2, 3]
    assert corner.letters() == {(0, 2): ("P", "T"), (1, 2): ("E", "I"), (2, 2): ("N",)}


def test_a_stuck_corner_leaves_the_rest_useful():
    stuck = draft("CA.#P.N\n##A####\n##.####")
    across, other, down = stuck.pattern.slots
    assert sorted(stuck.stuck) == [across, down]
    assert stuck.counts() == {across: 0, other: 2, down: 0}
    assert mended(stuck, (), region=other) == {(0, 5): "E"}
    with pytest.raises(Impossible, match=r"1 Across \(CA\?\) and 2 Down"):
        mended(stuck, ())


def test_a_slot_longer_than_any_word_is_stuck():
    long = draft("CA.#" + "." * 60)
    assert list(long.counts().values()) == [3, 0] and long.stuck == long.pattern.slots[1:]


def test_a_region_is_filled_so_that_its_neighbours_can_be():
    assert mended(draft("C..\n##.\n##."), (), region=[(0, 1)]) == {(0, 1): "A", (0, 2): "P"}


def test_of_equal_scores_the_one_that_leaves_its_crossing_more_choice_is_first():
    words = ["cab", "cat", "bin", "tin", "ten"]
    assert [text for text, _ in offered(draft(CORNER, words), 0)] == ["cat", "cab"]


def test_a_prospect_sees_what_letters_alone_do_not():
    """Each crossing has a word for TOT, but it is the same word."""
    grid = draft("...\nI#I\n.#.", ["tot", "tin", "top", "pit"])
    prospects = [grid.prospect(grid.pattern.slots[0], tuple(x)) for x in ("TOT", "TOP")]
    assert prospects == ["dead end", "fills"]


def test_a_banned_word_goes_with_no_needless_change():
    empty = draft(["#....", ".....", ".....", ".....", "....#"], None)
    letters = mended(empty, (), effort="first")
    rows = ["".join(letters.get((r, c), "#") for c in range(5)) for r in range(5)]
    for word in draft(rows, None).pattern.standing.values():
        banned = draft(rows, None, avoid=["".join(word)])
        after = replace(banned.pattern, givens=letters | mended(banned, letters, [word]))
        assert all(map(banned.vocabulary.has, after.standing.values()))
    words = ["cat", "cot", "tin", "ten", "cap", "pen"]
    corner = draft("CAT\n##I\n##N", words, avoid=["cat"])
    assert mended(corner, corner.pattern.cells, [tuple("CAT")]) == {(0, 1): "O"}
    assert mended(corner, [(0, 2), (1, 2)], [tuple("CAT")]) == {(0, 2): "P", (1, 2): "E"}
    assert mended(corner, [(1, 2)], [tuple("CAT")]) == {}


def test_filling_again_gives_every_fill_once_and_then_says_so():
    corner, seen = draft(CORNER), []
    for _ in range(3):
        seen.append(another_fill(corner, seen))
    assert ["".join(x[r, 2] for r in range(3)) for x in seen] == ["PEN", "PIN", "TIN"]
    with pytest.raises(Impossible, match="no other fill"):
        another_fill(corner, seen)


def test_threads_share_a_dictionary():
    def fill(seed):
        return mended(draft(["." * 4] * 4, None), (), effort="first", seed=seed)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(fill, range(8))) == list(map(fill, range(8)))
