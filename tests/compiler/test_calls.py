"""A compiled kernel takes what it declares, and refuses all else."""

import subprocess
import sys
from array import array
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from compiler.declarations import fingerprint
from tests.compiler import samples
from tests.compiler.samples import TALLY, Scaled, Shifted
from wordlace import InputError
from wordlace.core import library
from wordlace.core.kernels import record

BUILD = """
import sys
from pathlib import Path
from wordlace.core import library
library.declared = []
from compiler.build import CACHE, build
from compiler.platforms import this_platform
from tests.compiler.samples import KERNELS
build(KERNELS, this_platform(), Path(sys.argv[1]), CACHE, checked=True)
"""


def build(folder):
    command, root = [sys.executable, "-c", BUILD, folder], Path(__file__).parents[2]
    return subprocess.check_output(command, cwd=root, text=True)


@pytest.fixture(scope="module")
def compiled(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("samples"))
    loaded = library.load(folder / f"checked{library.SUFFIX}")
    return SimpleNamespace(**{x.__name__: library.bound(x, loaded) for x in samples.KERNELS})


def test_arguments_go_in_and_results_come_out(compiled):
    tally = np.zeros((), TALLY)
    assert compiled.total(Scaled(np.arange(5, dtype=np.int32), 0.5), tally) == (5.0, False)
    assert compiled.total(Shifted(array("i", [7]), np.int8(2)), tally) == (34.0, True)
    assert tally.tolist() == (2, 17)
    assert compiled.corner(np.arange(6.0).reshape(2, 3), b"\1\2", 1, True) == -9


def test_a_string_goes_in_as_its_utf8(compiled):
    results = [compiled.last_byte(text) for text in ("", "ab", "a\0", "né")]
    assert results == [(0, 0), (2, ord("b")), (2, 0), (3, 0xA9)]


WRONG_ARRAYS = {
    "wider": np.zeros(4, np.int64),
    "unsigned": np.zeros(4, np.uint32),
    "floats": np.zeros(4, np.float32),
    "strided": np.zeros(8, np.int32)[::2],
    "a table": np.zeros((2, 2), np.int32),
    "swapped": np.zeros(4, ">i4"),
    "unaligned": np.zeros(17, np.uint8)[1:].view(np.int32),
    "read only": np.frombuffer(bytes(16), np.int32),
    "a list": [0, 0],
    "nothing": None,
}


@pytest.mark.parametrize("wrong", WRONG_ARRAYS)
def test_an_array_of_another_type_or_layout_is_an_error(compiled, wrong):
    with pytest.raises(TypeError, match=r"total: numbers\.values must be a 1-dimensional array"):
        compiled.total(Scaled(WRONG_ARRAYS[wrong], 1.0), np.zeros((), TALLY))


def test_any_other_wrong_argument_is_an_error(compiled):
    values, tally, table = np.zeros(1, np.int32), np.zeros((), TALLY), np.zeros((2, 2))
    for kernel, *arguments, message in [
        (compiled.total, (values, 1.0), tally, "numbers must be a Scaled"),
        (compiled.total, Shifted(values, 0.5), tally, "scale must be of type int"),
        (compiled.total, Shifted(values, 2**63), tally, "within 64 bits"),
        (compiled.total, Scaled(values, "1"), tally, "scale must be of type float"),
        (compiled.total, Scaled(values, 1), np.zeros((), record("total", "calls")), "tally must"),
        (compiled.total, Scaled(values, 1), "takes 2 arguments"),
        (compiled.corner, np.asfortranarray(table), b"a", 0, False, "table must"),
        (compiled.corner, table, "a", 0, False, "text must"),
        (compiled.last_byte, b"a", "text must be a string"),
        (compiled.last_byte, "\ud800", "text must be a string that can be encoded"),
    ]:
        with pytest.raises(TypeError, match=message):
            kernel(*arguments)


def test_errors_reach_python_and_every_buffer_is_released(compiled):
    table, text = np.zeros((2, 2)), bytearray(b"ab")
    references = sys.getrefcount(table)
    for place, error in [(99, InputError), (2, IndexError), ("x", TypeError)]:
        with pytest.raises(error):
            compiled.corner(table, text, place, False)
    compiled.corner(table, text, 0, False)
    text.clear()  # Python refuses this while a buffer is held.
    assert sys.getrefcount(table) == references


def test_a_kernel_runs_without_the_gil(compiled):
    flags = np.zeros(4, np.int32)
    with ThreadPoolExecutor(1) as thread:
        waiting = thread.submit(compiled.wait_for, flags)
        while not flags[1] and not waiting.done():
            pass
        flags[0] = 1
    assert waiting.result() >= 0


def test_the_logarithm(compiled):
    numbers = np.concatenate([np.geomspace(1e-300, 1e300, 999), np.linspace(0.5, 2, 999)])
    expected = np.log(numbers)
    compiled.logarithms(numbers)
    np.testing.assert_allclose(numbers, expected, rtol=1e-15, atol=1e-13)


def test_a_second_build_compiles_nothing(compiled, tmp_path):
    assert build(tmp_path) == "" and (tmp_path / f"checked{library.SUFFIX}").exists()


@pytest.mark.parametrize(
    ("name", "value", "changed"),
    [
        ("FACTOR", 4, "corner"),
        ("NOT_THERE", -1, "corner"),
        ("tripled", samples.logarithms, "corner"),
        ("log", samples.tripled, "logarithms"),
    ],
)
def test_an_edit_outdates_only_the_kernels_that_reach_it(monkeypatch, name, value, changed):
    before = {kernel: fingerprint(kernel) for kernel in samples.KERNELS}
    monkeypatch.setattr(samples, name, value)
    assert [x.__name__ for x in samples.KERNELS if fingerprint(x) != before[x]] == [changed]
