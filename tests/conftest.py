import io
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

import wordlace

pytest_plugins = ["tests.browsers", "tests.static_site.plugin"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the tests of Ctrl-C would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

ROOT = Path(__file__).parents[1]
OTHER_PROCESSES = {"chromium", "firefox", "shell", "cluster", "subprocess", "ProcessPoolExecutor"}

# Other conftest files import kernels, and pytest loads those before it calls any hook.
if Path(wordlace.__file__).is_relative_to(ROOT / "src") and "PYTEST_XDIST_WORKER" not in os.environ:
    subprocess.run([sys.executable, "-m", "compiler"], cwd=ROOT, check=True)


def pytest_collection_modifyitems(items):
    """Browser tests, fuzzers and tests of other processes are `slow` without having to say so."""
    for item in items:
        uses = {*item.fixturenames, *item.function.__code__.co_names}
        if uses & OTHER_PROCESSES or item.path.stem == "test_fuzz":
            item.add_marker(pytest.mark.slow)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run the command in this process, in an empty folder: `cli("find", "g.txt", files={...})`."""
    from wordlace.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin="", files=None):
        for name, content in (files or {}).items():
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def shell(tmp_path, monkeypatch):
    """Run a line of bash, with `wordlace` on the path, in a folder with a copy of `examples/`."""
    if not shutil.which("bash"):
        pytest.skip("bash is not installed")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)

    def run(line):
        done = subprocess.run(
            ["bash", "-c", line], input="", capture_output=True, encoding="utf-8", timeout=300
        )
        return Run(done.returncode, done.stdout, done.stderr)

    return run
