"""Someone at the studio's page, who finds things by the words that they show."""

import io
import json
import time
from pathlib import Path

import pdfplumber
from playwright.sync_api import expect

import wordlace

expect.set_options(timeout=60_000)  # The machine may be busy.


class Visitor:
    def __init__(self, page, folder):
        self.page, self._folder = page, folder

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, name):
        self.button(name).click()

    def choose(self, name):
        self.page.get_by_role("radio", name=name, exact=True).check()

    def unfold(self, title):
        self.page.locator("summary:visible", has_text=title).click()

    def go(self, screen):
        self.page.locator(f"nav a[href='#{screen.lower()}']").click()
        expect(self.page.locator(f"main.{screen.lower()}")).to_be_attached()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def give(self, button, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": _bytes(data)}
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(file)

    def drop(self, name, data, on=".desk:visible, .start:visible"):
        self.page.locator(on).evaluate(
            """(target, [name, bytes]) => {
              const dataTransfer = new DataTransfer();
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
              const options = { dataTransfer, bubbles: true, cancelable: true };
              target.dispatchEvent(new DragEvent("drop", options));
            }""",
            [name, list(_bytes(data))],
        )

    def preview(self):
        """The texts of the pages in sight, once they are up to date."""
        expect(self.page.locator(".pages[aria-busy=false]:not(.failed) img").first).to_be_visible()
        return self.page.locator(".pages img").evaluate_all(
            """(images) => images.flatMap(({ src }) => [
              ...decodeURIComponent(src).matchAll(/<text[^>]*>([^<]*)/g)].map((x) => x[1]))"""
        )

    def ask_for(self, label):
        self.press("Download")
        choice = self.page.locator(".menu:popover-open button", has_text=label).first
        if not choice.is_visible():
            self.unfold("Other formats")
        choice.click()

    def download(self, label):
        with self.page.expect_download() as download:
            self.ask_for(label)
        download.value.save_as(path := self._folder / download.value.suggested_filename)
        return Path(path)

    def printed(self):
        """The texts of the pages that the Print in the browser's own menu gives just now."""
        return pdf_texts(self.page.pdf(prefer_css_page_size=True))

    def printed_when_ready(self):
        deadline = time.monotonic() + 120
        while "no pages to print yet" in (texts := self.printed())[0]:
            assert time.monotonic() < deadline
            self.page.wait_for_timeout(300)
        return texts

    def has_kept(self, *names):
        """My work lists just these."""
        self.sees("Saved in this browser")
        self.press("My work")
        expect(self.page.locator(".shelf strong")).to_have_text(names)

    def puzzle(self):
        wordlace.check(puzzle := wordlace.read_puzzle(self.download("Puzzle file")))
        return puzzle

    def project(self):
        return json.loads(self.download("This project").read_text("utf-8"))


def _bytes(data):
    return data.encode() if isinstance(data, str) else data


def pdf_texts(file):
    with pdfplumber.open(io.BytesIO(file) if isinstance(file, bytes) else file) as pdf:
        return [page.extract_text() for page in pdf.pages]
