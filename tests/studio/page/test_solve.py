import json

GRID = "X M A S\nO S A W\nM O S L\nH E N S"


def test_words_and_a_shape_are_found_in_a_pasted_grid(visit):
    solver = visit("solve")
    solver.sees("Paste a grid")
    solver.field("Grid").fill(GRID)
    solver.field("Words to find").fill("xmas\nhens\nyeti")
    solver.sees("Not in the grid: yeti.")
    assert solver.page.locator(".matches li").all_text_contents() == [
        "xmas row 1, column 1, across",
        "hens row 4, column 1, across",
    ]
    assert solver.download("SVG").read_text().count("<text") == len(solver.preview()) == 18

    [page] = solver.printed()
    assert "XMAS" in page and "Look for" not in page

    solver.choose("A shape")
    solver.field("Shape to find").fill("A.\n.W")
    solver.sees("1 match")
    [match] = json.loads(solver.download(".json").read_text())["matches"]
    assert match["cells"] == [[0, 2], [1, 3]]


def test_with_no_words_the_dictionary_is_tried(client):
    found = client.result("find", grid={"text": GRID}, options={}, alphabet={})
    assert "hens" in [match["word"] for match in found["matches"]]
    assert min(len(match["word"]) for match in found["matches"]) == 4


def test_a_shape_in_a_grid_of_both_cases_offers_both_readings(visit):
    solver = visit("solve")
    solver.field("Grid").fill("xSo\nxso\nxxx")
    solver.choose("A shape")
    solver.field("Shape to find").fill("So")
    solver.press("Turn on “Ignore case”")
    solver.sees("2 matches")
    solver.press("Undo")
    solver.press("Turn on “Match case”")
    solver.sees("1 match")
