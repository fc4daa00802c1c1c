"""`python -m compiler` brings the checkout's libraries up to date; `--wheels` builds all wheels."""

import argparse
import os
import subprocess
import sys

from compiler.platforms import PLATFORMS, this_platform
from compiler.sources import is_current
from wordlace.core import library

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--wheels", nargs="*", choices=PLATFORMS, help="all, or these, into dist/")
asked = parser.parse_args()

if asked.wheels is not None:
    for name in asked.wheels or PLATFORMS:
        command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
        subprocess.run(command, env=os.environ | {"WORDLACE_PLATFORM": name}, check=True)
else:
    target, checked = this_platform(), os.environ.get("WORDLACE_KERNELS") == library.CHECKED
    names = [library.CHECKED] if checked else list(target.variants)
    if not all(is_current(library.FOLDER / f"{name}{target.suffix}") for name in names):
        from compiler.build import build_checkout

        build_checkout(target, checked)
