"""Work outlasts a reload, a second tab, a restart, a cancelled job and a late reply."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.studio.page.test_book import THEMES
from tests.studio.page.visitor import pdf_texts
from tests.studio.serving import ENTRY, serving, until, upload
from wordlace.studio import limits
from wordlace.studio.jobs import JOBS


def test_a_project_outlasts_a_reload_a_second_tab_and_its_file(visit, cli):
    first = visit()
    first.field("Words").fill("owl\nwren\nrobin")
    first.field("Title").fill("Birds")
    first.page.reload()
    expect(first.field("Title")).to_have_value("Birds")
    puzzle = first.puzzle()

    second = visit()
    assert second.puzzle() == puzzle
    second.field("Title").fill("Garden birds")
    expect(first.field("Title")).to_have_value("Garden birds")

    # Neither tab hears of the other's change in time, and both versions are kept.
    second.page.evaluate("BroadcastChannel.prototype.postMessage = () => {}; 0")
    second.field("Title").fill("Small birds")
    second.sees("Saved in this browser")
    first.field("Title").fill("Wild birds")
    first.sees("also changed in another tab")
    first.press("My work")
    expect(first.page.locator(".shelf strong")).to_have_text(["Wild birds", "Small birds"])
    first.press("Close")

    saved = first.download("This project")
    assert cli("book", saved, "-o", "birds.pdf").status == 0
    first.press("New")
    first.sees("Your page will appear here")
    first.drop(saved.name, saved.read_bytes())
    expect(first.field("Words")).to_have_value("owl\nwren\nrobin")
    assert first.puzzle().grid == puzzle.grid


def test_the_page_says_when_the_server_is_gone_and_carries_on_when_it_is_back(visit):
    with serving() as studio:
        teacher = visit(server=studio)
        teacher.preview()
    teacher.field("Words").fill("owl\nwren")
    teacher.sees("The studio has stopped. Your work is safe")
    assert teacher.project()["puzzles"][0]["studio"]["list"]["text"] == "owl\nwren"
    with serving(studio.port) as again:
        assert "wren" in visit(server=again).preview()
        assert "wren" in teacher.preview()
        expect(teacher.page.get_by_role("alert")).to_have_count(0)


def test_a_newer_edit_or_the_button_cancels_slow_work(visit, gate, monkeypatch):
    teacher, build = visit(), JOBS["build"]
    teacher.preview()

    def slow_for_sloths(entry):
        if "sloth" in entry["words"]:
            gate.wait()
        return build(entry=entry)

    monkeypatch.setitem(JOBS, "build", slow_for_sloths)
    teacher.field("Words").fill("sloth")
    teacher.sees("Waiting…")
    teacher.field("Words").fill("hare")
    assert "hare" in teacher.preview()
    until(lambda: gate.endings == ["Cancelled"])

    teacher.field("Words").fill("sloth")
    teacher.sees("Waiting…")
    teacher.press("Cancel")
    until(lambda: gate.endings == ["Cancelled"] * 2)
    gate.opened.set()
    teacher.press("Try again")
    assert "sloth" in teacher.preview()


def test_the_browsers_print_gets_no_old_pages_and_their_drawing_gives_way(visit, gate, monkeypatch):
    teacher, draw = visit(), JOBS["draw"]
    assert "Octopus" in teacher.printed_when_ready()[0]

    def slow_for_paper(**asked):
        if asked["show"] == "all":
            gate.wait()
        return draw(**asked)

    monkeypatch.setitem(JOBS, "draw", slow_for_paper)
    teacher.field("Words").fill("sloth")
    until(lambda: gate.waiting)
    [notice] = teacher.printed()
    assert "no pages to print yet" in notice
    teacher.choose("Answers")
    until(lambda: gate.endings == ["Cancelled"])
    gate.opened.set()
    sheet, _key = teacher.printed_when_ready()
    assert "sloth" in sheet


@pytest.mark.installed
def test_a_late_reply_never_replaces_a_newer_preview(visit):
    """This reply is on its way already, so cancelling cannot stop it."""
    teacher = visit()
    teacher.preview()
    teacher.page.evaluate(
        """() => {
          const real = fetch;
          window.fetch = async (address, { body, ...rest }) => {
            const response = await real(address, { ...rest, body, signal: null });
            if (address.endsWith("draw") && body.includes("sloth")) {
              await new Promise((resolve) => (window.release = resolve));
            }
            return response;
          };
        }"""
    )
    teacher.field("Words").fill("sloth")
    until(lambda: teacher.page.evaluate("'release' in window"))
    teacher.field("Words").fill("hare")
    assert "hare" in teacher.preview()
    teacher.page.evaluate("release(), new Promise((resolve) => setTimeout(resolve, 300))")
    assert "hare" in teacher.preview()


def test_each_key_typed_in_the_table_is_kept(visit):
    teacher = visit()
    teacher.field("Words").fill("owl: Hoots\nwren: Is small")
    expect(teacher.field("Word 1")).to_have_value("owl")
    teacher.field("Word 1").fill("")
    teacher.page.keyboard.type("barn owl")
    teacher.page.keyboard.press("Tab")
    teacher.page.keyboard.type("Screeches")
    teacher.page.keyboard.press("Control+z")
    expect(teacher.field("Clue 1")).to_have_value("Hoots")
    teacher.field("Clue 2").fill("Is tiny")
    teacher.page.reload()
    assert teacher.project()["puzzles"][0]["words"] == [["barn owl", "Hoots"], ["wren", "Is tiny"]]


def test_with_no_server_the_table_takes_only_what_it_keeps_and_a_saved_project_prints(visit, cli):
    with serving() as studio:
        teacher = visit(server=studio)
        teacher.field("Words").fill("owl\nwren")
        teacher.preview()
    teacher.field("Word 1").fill("heron")
    teacher.sees("The studio has stopped")
    teacher.field("Clue 2").fill("Is small")
    assert teacher.project()["puzzles"][0]["words"] == ["heron", ["wren", "Is small"]]

    teacher.field("Words").fill(text := "heron\nwren\tIs small\nmésange")
    expect(teacher.field("Word 1")).not_to_be_editable()
    saved = teacher.download("This project")
    assert cli("book", saved, "-o", "b.json").status == 0
    words = json.loads(Path("b.json").read_text())["puzzles"][0]["words"]
    assert words == ["heron", ["wren", "Is small"], "mésange"]
    teacher.press("New")
    teacher.drop(saved.name, saved.read_bytes())
    expect(teacher.field("Words")).to_have_value(text)


def test_a_project_reopens_whatever_its_size_and_slips_but_added_defaults_count(visit, tmp_path):
    author, file = visit("book"), tmp_path / "large.wordlace.json"
    book = {"format": "wordlace-book", "version": 1, "studio": {"type": "book"}}
    large = {"cover": {"picture": upload("sea.png", "x")}, "puzzles": [ENTRY | {"size": "huge"}]}
    file.write_text(json.dumps(book | large).ljust(limits.LARGEST_UPLOAD + 1))
    author.page.locator("input[type=file]").first.set_input_files(file)
    author.sees("needs attention")
    reopened = author.project()
    assert (reopened["cover"], reopened["puzzles"][0]["size"]) == (large["cover"], "huge")

    author.drop(file.name, json.dumps(book | {"defaults": {"size": 12}, "puzzles": [ENTRY]}))
    author.preview()
    assert len(author.project()["puzzles"][0]["puzzle"]["grid"]) == 12


@pytest.fixture
def slow_downloads(gate, monkeypatch):
    for name in "export", "publish":
        job = JOBS[name]
        monkeypatch.setitem(JOBS, name, lambda job=job, **asked: gate.wait() and job(**asked))


def test_downloads_outlast_each_other_an_edit_and_a_change_of_screen(visit, gate, slow_downloads):
    teacher, files = visit(), {}
    teacher.page.on("download", keep := lambda x: files.update({x.suggested_filename: x}))
    teacher.ask_for("PDF")
    teacher.ask_for("Plain text")
    teacher.field("Title").fill("Later")
    teacher.go("Book")
    teacher.drop("themes.csv", THEMES)
    teacher.preview()
    teacher.ask_for("Interior for KDP")
    teacher.ask_for("Cover for KDP")
    teacher.press("Remove: Fish")
    expect(teacher.page.locator(".errand", has_text="Waiting…")).to_have_count(4)
    gate.opened.set()
    until(lambda: teacher.page.evaluate("1") and len(files) == 4)
    teacher.page.remove_listener("download", keep)
    assert gate.endings == ["done"] * 4
    assert "Under the Sea" in files["Under the Sea.txt"].path().read_text()
    assert "Fish" in "".join(pdf_texts(files["Puzzle book interior.pdf"].path()))


def test_a_download_that_fails_says_so_until_it_is_dismissed(visit):
    teacher = visit()
    teacher.press("New")
    teacher.ask_for("PDF")
    teacher.field("Words").fill("owl\nwren")
    teacher.download("Plain text")
    teacher.sees("There is no puzzle yet.")
    teacher.press("Dismiss Worksheet")
    expect(teacher.page.locator(".errand")).to_have_count(0)


def test_a_new_list_leaves_the_last_worksheet_in_my_work_and_so_does_a_copy(visit):
    teacher = visit()
    teacher.field("Words").fill("owl\nwren\nrobin")
    teacher.field("Title").fill("Week 1")
    teacher.field("Words").fill("owl\nwren\nrook\nswan")
    first = teacher.puzzle()
    teacher.page.reload()
    teacher.field("Title").fill("Week 2")
    teacher.field("Words").fill("cod\ntrout\nperch")
    teacher.preview()
    teacher.drop("trees.txt", "elm\nmaple\nash")
    teacher.sees("trees.txt")
    teacher.field("Title").fill("Week 3")
    teacher.has_kept("Week 3", "Week 2", "Week 1")

    teacher.press("Make a copy of “Week 1”")
    assert teacher.puzzle() == first
    teacher.field("Title").fill("Revision")
    teacher.has_kept("Revision", "Week 3", "Week 2", "Week 1")


def test_a_project_that_another_tab_deletes_is_not_called_saved(visit):
    first = visit()
    first.field("Title").fill("Birds")
    first.sees("Saved in this browser")
    second = visit("solve")
    second.press("My work")
    second.press("Delete “Birds”")
    first.sees("deleted in another tab")
    expect(first.page.locator(".saved")).to_have_text("Not saved")
    second.page.locator(".shelf").get_by_role("button", name="Undo").click()
    first.sees("Saved in this browser")
    second.press("Delete “Birds”")
    first.press("Keep it")
    expect(first.page.get_by_role("alert")).to_have_count(0)
    first.page.reload()
    first.has_kept("Birds")


@pytest.mark.parametrize("granted", [True, False])
def test_the_browser_is_asked_to_keep_work_and_a_refusal_brings_a_reminder(visit, granted):
    teacher = visit()
    teacher.page.evaluate(
        "(answer) => { navigator.storage.persist = async () => (window.answer = answer) }", granted
    )
    teacher.field("Title").fill("Birds")
    teacher.sees("Saved in this browser")
    assert teacher.page.evaluate("window.answer") is granted
    if not granted:
        with teacher.page.expect_download() as download:
            teacher.press("Save a copy")
        assert download.value.suggested_filename == "Birds.wordlace.json"
    expect(teacher.page.locator(".reminder")).to_have_count(0)
