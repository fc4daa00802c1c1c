"""Take the pictures of the studio that are beside this file. It needs Chromium."""

import io
import os
import shutil
from importlib.metadata import entry_points
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from wordlace.studio.server import Studio

HERE = Path(__file__).parent
THEMES = "rain check\nsnow globe\nwind chime\nsun screen"
CLUES = "Promise of another time", "Shaken souvenir", "Porch musician", "Beach bag staple"
# The page uses the system's font. This makes that the one which wordlace prints in.
FONTS = """<fontconfig><dir>{}</dir><include>/etc/fonts/fonts.conf</include>
<match><test name="family"><string>sans</string></test>
<edit name="family" mode="prepend" binding="strong"><string>Noto Sans</string></edit></match>
</fontconfig>"""


def take(page: Page, name: str, ready: str, theme: str = "light") -> None:
    page.emulate_media(color_scheme=theme)
    page.wait_for_selector(ready)
    page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(page.screenshot(style="#toast { display: none }")))
    few = picture.convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    few.save(HERE / f"{name}.png", optimize=True)


def tour(page: Page) -> None:
    drawn = ".pages[aria-busy=false] img"
    page.get_by_role("radio", name="Sea Creatures").check()
    page.get_by_text("written by a language model").wait_for()
    page.get_by_role("radio", name="Heart", exact=True).check()
    take(page, "worksheet", drawn)

    page.get_by_role("link", name="Book").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Add files").click()
    chooser.value.set_files(HERE.parents[1] / "examples/book/themes.csv")
    page.get_by_text("p. 7").wait_for()
    page.get_by_role("button", name="3 Weather").click()
    page.get_by_role("radio", name="Star").check()
    page.wait_for_selector(drawn)
    page.get_by_role("button", name="All puzzles").click()
    take(page, "book", drawn)

    page.get_by_role("link", name="Newspaper grid").click()
    lines = map(": ".join, zip(THEMES.splitlines(), CLUES, strict=True))
    page.get_by_label("Themes").fill("\n".join(lines))
    page.get_by_role("button", name="Design and fill").click()
    cells = page.locator(".square-cell")
    cells.nth(15 * 9).drag_to(cells.last)
    page.get_by_role("button", name="Clear fill").click()
    cells.nth(15 * 12 + 12).click()
    take(page, "crossword", ".candidates[aria-busy=false]", "dark")


studio = Studio("127.0.0.1", 0)
Thread(target=studio.serve, daemon=True).start()
with TemporaryDirectory() as folder, sync_playwright() as playwright:
    [noto] = entry_points(group="fontpkg.family", name="noto_sans")
    (fonts := Path(folder, "fonts.conf")).write_text(FONTS.format(noto.load().ROOT))
    browser = playwright.chromium.launch(
        executable_path=shutil.which("chromium"),
        args=["--disable-lcd-text"],
        env=os.environ | {"FONTCONFIG_FILE": str(fonts)},
    )
    tab = browser.new_page(viewport={"width": 1320, "height": 800}, bypass_csp=True)
    tab.set_default_timeout(120_000)
    tab.add_init_script("{ let k = 1; Math.random = () => (k++ * 0.618) % 1; }")
    tab.goto(studio.address)
    tour(tab)
