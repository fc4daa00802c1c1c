"""What only the static site does. The studio's own tests run on it too."""

import base64
import io
import json
import shutil

import numpy as np
import pytest
from PIL.Image import open as open_picture
from playwright.sync_api import expect

import wordlace
from static_site.build import seal
from tests.browsers import require
from tests.render.web.firefox import firefox_tab
from tests.static_site.hosting import SITE, hosting
from tests.studio.page.visitor import Visitor, pdf_texts
from tests.studio.serving import WORDS, until

KEPT = "() => navigator.serviceWorker.controller?.state === 'activated'"
WATCH_WORKERS = """
  window.workers = [];
  window.heard = [];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      workers.push(this);
      this.addEventListener("message", ({ data }) => heard.push(data));
    }
  };
"""
MAIN = 'document.querySelector("[type=module]").src'
SERVER, LANE = (f'import(new URL("{x}.js", {MAIN}))' for x in ("shell/server", "parts/lane"))
# Resolves to the kind of error that Python itself gives for a long job that the page cancels.
# A lane is busy meanwhile, as it is for any job, so that no background work comes between.
CANCEL = f"""(async () => {{
  const {{ call }} = await {SERVER};
  const {{ Lane }} = await {LANE};
  const finish = await new Promise((resolve) => new Lane().run(() => new Promise(resolve)));
  const entry = {{ kind: "crossword", size: 21, words: [], seed: 1 }};
  await call("build", {{ entry: {{ ...entry, size: 5 }} }}); // Imports heed no cancellation.
  const stop = new AbortController();
  const onProgress = () => stop.abort();
  const replied = new Promise((resolve, reject) => {{
    workers.at(-1).addEventListener("message", ({{ data }}) => data.reply && resolve(data.reply));
    setTimeout(reject, 120000, "Python never replied.");
  }});
  call("build", {{ entry: {{ ...entry, effort: "hard" }} }}, {{ signal: stop.signal, onProgress }})
    .catch(() => {{}});
  return JSON.parse(await replied.finally(finish)).error?.kind;
}})()"""


@pytest.fixture
def profile(chromium):
    """A browser that has never seen the site."""
    context = chromium.new_context(locale="en-GB")
    context.set_default_timeout(120_000)
    yield context
    context.close()


def opened(profile, host, folder):
    page = profile.new_page()
    page.goto(host.address)
    return Visitor(page, folder)


def test_the_example_shows_and_takes_typing_before_python_has_loaded(profile, site, tmp_path):
    profile.add_init_script("window.Worker = class {}")
    teacher = opened(profile, site, tmp_path)
    assert "Octopus" in teacher.preview()
    teacher.field("Words").fill("owl\nwren")
    teacher.sees("Loading the studio")
    teacher.sees("Saved in this browser")


def test_after_one_visit_all_works_offline_and_equals_the_command(profile, tmp_path, cli):
    with hosting() as host:
        teacher = opened(profile, host, tmp_path)
        until(lambda: teacher.page.evaluate(KEPT))
        tools = profile.new_cdp_session(teacher.page)
        faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    profile.set_offline(True)
    assert "Octopus" in pdf_texts(teacher.download("PDF"))[0]
    teacher.page.close()

    teacher = opened(profile, host, tmp_path)
    teacher.field("Words").fill("ocean: The Atlantic")
    teacher.choose("Newspaper grid")
    teacher.field("Size").fill("5")
    made = teacher.puzzle()
    flags = "--size", 5, "--seed", made.seed, "-o", "mini.json"
    assert cli("crossword", "theme.txt", *flags, files={"theme.txt": "ocean"}).status == 0
    assert made.grid == wordlace.read_puzzle("mini.json").grid


def test_python_is_confined_can_be_cancelled_and_comes_back_if_it_dies(profile, site, tmp_path):
    profile.add_init_script(WATCH_WORKERS)
    asked = []
    profile.on("request", lambda x: x.service_worker or asked.append(x.url))
    teacher = opened(profile, site, tmp_path)
    page = teacher.page
    teacher.field("Words").fill("\n".join(WORDS))
    teacher.sees("6 words in")
    fetched = " ".join(asked)
    assert "wordlace.zip" in fetched
    assert [x for x in ("lexicon-english", "spellchecker", "arabic", "emoji") if x in fetched] == []

    with hosting() as other:
        reach = "(x) => fetch(x, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')"
        assert page.evaluate(reach, other.address) == "refused"
        [worker] = page.workers
        assert (
            worker.evaluate(
                """(address) => new Promise((resolve) => {
              addEventListener("securitypolicyviolation", (x) => resolve(x.effectiveDirective));
              new EventSource(address).onerror = () => setTimeout(resolve, 20000);
            })""",
                other.address,
            )
            == "connect-src"
        )

    assert page.evaluate(CANCEL) == "Cancelled"
    assert page.evaluate("workers.length") == 1

    page.evaluate("workers[0].terminate()")
    teacher.field("Words").fill("owl\nwren")
    teacher.sees("Cancel")
    page.evaluate("workers[0].dispatchEvent(new ErrorEvent('error'))")
    assert "wren" in teacher.preview()


def test_the_browser_paints_a_png_and_a_picture_is_refused_in_place(profile, site, tmp_path):
    teacher = opened(profile, site, tmp_path)
    ours, printed = (
        np.asarray(open_picture(io.BytesIO(png)).convert("L").resize((60, 85)), float)
        for png in (
            teacher.download("PNG").read_bytes(),
            wordlace.to_bytes(teacher.puzzle(), "png", paper="a4"),
        )
    )
    assert np.corrcoef(ours.ravel(), printed.ravel())[0, 1] > 0.9
    teacher.give("From a picture", "sail.png", b"\x89PNG")
    teacher.sees("This needs the installed studio")
    teacher.go("Book")
    teacher.choose("Cover")
    teacher.sees("Pictures need the installed studio.")
    expect(teacher.field("Picture")).to_be_disabled()


def test_a_new_version_replaces_the_old_whole_or_not_at_all(profile, tmp_path):
    def version():
        return teacher.page.evaluate("document.querySelector('[type=module]').src").split("/")[-2]

    shutil.copytree(SITE, folder := tmp_path / "host" / "puzzles")
    with hosting(folder) as host:
        teacher = opened(profile, host, tmp_path)
        teacher.field("Title").fill("Birds")
        until(lambda: teacher.page.evaluate(KEPT))
        old = version()

        (folder / old).rename(folder / "static")
        (folder / "service-worker.js").unlink()
        for path in folder / "index.html", folder / "manifest.webmanifest":
            path.write_text(path.read_text("utf-8").replace(old, "static"), "utf-8")
        (folder / "static" / "news.txt").write_text("All of it.")
        seal(folder)
        [news] = folder.glob("*/news.txt")
        news.write_text("All")  # The upload is not over.
        ending = teacher.page.evaluate(
            """async () => {
              const { installing } = await (await navigator.serviceWorker.ready).update();
              await new Promise((resolve) => (installing.onstatechange = resolve));
              return installing.state;
            }"""
        )
        assert ending == "redundant"
        teacher.page.reload()
        teacher.field("Words").fill("\n".join(WORDS))
        teacher.sees("6 words in")
        assert version() == old

        news.write_text("All of it.")
        update = "async () => void (await (await navigator.serviceWorker.ready).update())"
        until(lambda: teacher.page.evaluate(update) or teacher.button("Use it now").is_visible())
        with teacher.page.expect_event("load"):
            teacher.press("Use it now")
        expect(teacher.field("Title")).to_have_value("Birds")
        assert version() == news.parent.name != old
        until(lambda: len(teacher.page.evaluate("caches.keys()")) == 1)


def test_a_worksheet_is_made_saved_and_cancelled_in_firefox(site, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    require(program, "This test needs Firefox: apt-get install firefox-esr.")

    def result(promise):
        tab.evaluate(
            f"(window.got = null, {promise}.then((x) => (got = [x]), (x) => (got = [`${{x}}`])), 0)"
        )
        until(lambda: tab.evaluate("got"))
        return tab.evaluate("got[0] ?? null")

    with firefox_tab(program, tmp_path) as tab:
        tab.send("script.addPreloadScript", functionDeclaration=f"() => {{ {WATCH_WORKERS} }}")
        tab.open(site.address)
        until(lambda: tab.evaluate("!!document.querySelector('.pages img')"))
        tab.drag("textarea.words")
        tab.evaluate("document.querySelector('textarea.words').select() ?? 0")
        tab.type("otter, heron, stoat")
        until(lambda: "3 words" in tab.evaluate("document.querySelector('.proof').textContent"))

        request = {"entry": {"words": WORDS, "seed": 3}, "style": {}, "suffix": ".pdf"}
        saved = result(f"{SERVER}.then((x) => x.call('export', {json.dumps(request)}))")
        expected = wordlace.to_bytes(wordlace.wordsearch(WORDS, seed=3), "pdf")
        assert base64.b64decode(saved["result"]["base64"]) == expected
        assert result(CANCEL) == "Cancelled"


def test_every_library_has_its_licence():
    text = (SITE / "licences.txt").read_text("utf-8")
    bundles = [x.stem for x in SITE.glob("*/python/*.zip") if "-" not in x.stem]
    titles = {x.split()[0].lower().replace("-", "_") for x in text.split("=" * 79)[1::2]}
    assert {*bundles, "pyodide", "cpython"} - titles == {"python_stdlib"}
    assert "SIL OPEN FONT LICENSE" in text.upper()
    pyodide = text.partition("\nPyodide ")[2].partition("\nCPython\n")[0]
    assert "Mozilla Public License, version 2.0" in pyodide and "Exhibit B" in pyodide
