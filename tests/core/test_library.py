"""The right library is loaded, or the error says why none can be."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numpy._core._multiarray_umath import __cpu_features__ as features

from compiler import sources
from wordlace import GaveUp
from wordlace.core import lanes, library

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
NEEDS = {"baseline": "SSE2", "avx2": "AVX2", "avx512": "AVX512VPOPCNTDQ"}
RUNNABLE = [name for name, feature in NEEDS.items() if features.get(feature)] or ["baseline"]
COUNT = ["-m", "wordlace", "cover", "-", "--count"]


def python(*arguments, variant="", **environment):
    problem = " ".join(f"i{k}" for k in range(24))
    problem += "".join(f"\ni{a} i{b}" for a in range(24) for b in range(a) if a - b < 6)
    return subprocess.run(
        [sys.executable, *arguments],
        input=problem,
        cwd=ROOT,
        env=os.environ | {"WORDLACE_KERNELS": variant} | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.skipif(platform.system() == "Darwin", reason="macOS turns AVX-512 on at first use.")
def test_the_fastest_library_that_runs_is_chosen():
    chosen = python("-c", "from wordlace.core import library; print(library.best().__name__)")
    assert chosen.stdout.split() == RUNNABLE[-1:]


@pytest.mark.parametrize("variant", library.VARIANTS[:-1])
def test_the_engines_are_right_on_older_processors(variant):
    if variant not in RUNNABLE[:-1]:
        pytest.skip(f"Here {variant} cannot run, or is what all other tests use.")
    chosen = "(dense or unmerged or sparse) and not assumed and not pausing"
    tests = ["-qx", "-p", "no:cacheprovider", "tests/cover/test_engines.py", "-k", chosen]
    script = "import sys, pytest; from wordlace.core import library; "
    script += f"assert library.best().__name__ == {variant!r}; sys.exit(pytest.main({tests}))"
    run = python("-c", script, variant=variant)
    assert run.returncode == 0 and " passed" in run.stdout, run.stdout + run.stderr


def test_a_library_that_cannot_run_here_is_refused():
    run = python(*COUNT, variant="avx9000")
    assert run.returncode == 3 and f"runs only {', '.join(RUNNABLE)}." in run.stderr


@pytest.mark.skipif(not library.PACKAGE.is_relative_to(ROOT), reason="A wheel is installed.")
def test_a_stale_or_missing_library_is_never_used(tmp_path):
    for name in ("src", "compiler"):
        shutil.copytree(ROOT / name, tmp_path / name)
    copy = {"PYTHONPATH": str(tmp_path / "src")}
    assert python(*COUNT, **copy).returncode == 0

    with (tmp_path / "src/wordlace/core/lanes.py").open("a") as source:
        source.write("LANES = 8\n")
    run = python(*COUNT, **copy)
    assert run.returncode == 3 and "older than their source. Run `make kernels`." in run.stderr

    shutil.rmtree(tmp_path / "compiler")
    shutil.rmtree(tmp_path / "src/wordlace/compiled")
    run = python(*COUNT, **copy)
    assert run.returncode == 3 and "Install wordlace again" in run.stderr


@pytest.mark.skipif(not library.PACKAGE.is_relative_to(ROOT), reason="A wheel is installed.")
def test_the_build_notices_a_file_that_gains_its_first_kernel(monkeypatch):
    built = library.FOLDER / f"{library.best().__name__}{library.SUFFIX}"
    assert sources.is_current(built)
    files = [*sources.kernel_files(), library.PACKAGE / "cli" / "studio.py"]
    monkeypatch.setattr(sources, "kernel_files", lambda: files)
    assert not sources.is_current(built)


def test_numba_is_not_needed_to_run():
    script = "import sys; sys.modules.update(numba=None, llvmlite=None); import wordlace; "
    script += "print(len(wordlace.crossword(size=5, effort='first', seed=1).entries) > 5)"
    assert python("-c", script).stdout == "True\n"


def test_a_miscompiled_vector_operation_is_caught(monkeypatch):
    apply = lanes._apply

    def with_a_wrong_maximum(first, second, results, square):
        apply(first, second, results, square)
        results[6 * lanes.LANES] += 1

    monkeypatch.setattr(lanes, "_apply", with_a_wrong_maximum)
    with pytest.raises(GaveUp, match=r"faulty \(maximum\)"):
        lanes.check_lanes.__wrapped__()
