"""One text file with the licences of all that the site bundles."""

import json
import re
import sysconfig
from email import message_from_bytes
from pathlib import Path

from static_site.bundles import read_zip
from static_site.tools import PYODIDE

_IS_LICENCE = re.compile(r"(^|/)(licen[cs]e|copying|notice|ofl)[^/]*$|-info/licenses/", re.I)
_PYODIDE = """\
Pyodide's source, which is unchanged here, is at https://github.com/pyodide/pyodide
It holds CPython, whose licence is below, and the runtime of Emscripten, which is under the MIT
licence: https://github.com/emscripten-core/emscripten/blob/main/LICENSE
"""
# Pyodide's package names its licence but lacks the text, which is the same for all who use it.
_TEXTS = {"MPL-2.0": PYODIDE.with_name("axe-core") / "LICENSE"}


def licences(wheels: list[Path]) -> str:
    package = json.loads((PYODIDE / "package.json").read_bytes())
    pyodide = f"{_PYODIDE}\n{_TEXTS[package['license']].read_text('utf-8')}"
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt").read_text("utf-8")
    runtime = [(f"Pyodide {package['version']}", pyodide), ("CPython", python)]
    parts = [*map(_of_wheel, wheels), *runtime]
    return "\n\n".join(f"{'=' * 79}\n{title}\n{'=' * 79}\n\n{text}" for title, text in parts)


def _of_wheel(wheel: Path) -> tuple[str, str]:
    files = read_zip(wheel)
    about = message_from_bytes(next(y for x, y in files.items() if x.endswith("-info/METADATA")))
    texts = [y.decode(errors="replace") for x, y in files.items() if _IS_LICENCE.search(x)]
    named = about["License-Expression"] or about["License"]
    if not (texts or named):
        raise SystemExit(f"{wheel.name} states no licence, so the site cannot bundle it.")
    return f"{about['Name']} {about['Version']}", "\n\n".join(dict.fromkeys(texts or [named]))
