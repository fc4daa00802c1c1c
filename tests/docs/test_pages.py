"""The manual is true: its examples run as shown, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import wordlace
import wordlace.cover

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return BLOCK.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def run_console(block, shell):
    """Each command prints what follows it, on either stream. One that prints nothing succeeds."""
    assert block.startswith("$ ")
    for line, shown in COMMAND.findall(block):
        status, printed, _ = shell(f"exec 2>&1; export PYTHONUNBUFFERED=1; {line}")
        if not doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
            assert printed == shown, line
        assert shown or status == 0, line


def run_pycon(block, names, page, line):
    test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), line)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    failed, attempted = runner.run(test, out=report.append, clear_globs=False)
    assert attempted and not failed, "".join(report)
    names.update(test.globs)


@each_page
@pytest.mark.filterwarnings("ignore::wordlace.Note")
def test_examples(page, shell):
    """A page's blocks run in order, and share a folder and their Python names."""
    text, names = page.read_text("utf-8"), {}
    for found in BLOCK.finditer(text):
        language, block = found.groups()
        if language == "console":
            run_console(block, shell)
        elif language == "pycon":
            run_pycon(block, names, page, text.count("\n", 0, found.start(2)))
        else:
            assert not block.startswith(("$ ", ">>> ")), "Mark this block as console or pycon."


@each_page
def test_links(page):
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_lists_every_page():
    links = (f"({page.relative_to(ROOT).as_posix()})" for page in PAGES[1:])
    assert [link for link in links if link not in prose(PAGES[0])] == []


@pytest.mark.parametrize("module", [wordlace, wordlace.cover])
def test_the_reference_lists_every_public_name(module):
    first_cells = re.findall(r"^\|([^|]*)", prose(ROOT / "docs/reference/api.md"), re.MULTILINE)
    listed = re.findall(r"`(\w+)`", " ".join(first_cells))
    assert set(module.__all__) - set(listed) == set()
