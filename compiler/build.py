"""Find the kernels, compile those that have changed, and link them into a platform's libraries.

Each step's result is kept in a cache, under a hash of all that went into it.
"""

import ast
import shutil
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from importlib import import_module
from importlib.metadata import version
from os import cpu_count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import llvmlite.binding as llvm

from compiler.declarations import fingerprint
from compiler.platforms import Platform, Variant, link, zig
from compiler.sources import ROOT, kernel_files, stamp_of
from wordlace.core import library

CACHE = ROOT / "build" / "kernels"
OWN_SOURCES = sorted(Path(__file__).parent.glob("*.py"))
CLANG = ("clang", "-c", "-O3", "-Wno-override-module", "-fno-slp-vectorize", "-ffp-contract=off")
"""Fused arithmetic rounds differently, so one seed could give two puzzles."""

Kernel = Callable[..., Any]


def find_kernels() -> list[Kernel]:
    """Import each module that has a kernel. The process can no longer run wordlace after this."""
    kernels: list[Kernel] = library.declared or [library.runnable_variants]
    library.declared = kernels
    for path in kernel_files():
        import_module(".".join(path.relative_to(library.PACKAGE.parent).with_suffix("").parts))
    return kernels


def build_checkout(target: Platform, checked: bool = False) -> None:
    """Bring the libraries in src/ up to date, and list beside each the files that it came from."""
    kernels = find_kernels()
    modules = (module for name, module in sys.modules.items() if name.startswith("wordlace."))
    paths = [*OWN_SOURCES, *(Path(str(module.__file__)) for module in modules)]
    stamps = sorted(map(stamp_of, paths))
    for built in build(kernels, target, library.FOLDER, CACHE, checked):
        built.with_name(built.name.replace(target.suffix, ".sources")).write_text("\n".join(stamps))


def build(
    kernels: Iterable[Kernel], target: Platform, folder: Path, cache: Path, checked: bool = False
) -> list[Path]:
    """Write the platform's libraries into `folder`, or with `checked` one that checks bounds."""
    variants = {library.CHECKED: target.variants["baseline"]} if checked else target.variants
    tools = [version("numba"), version("ziglang"), *map(_code_of, OWN_SOURCES)]
    cache = cache / _hash(tools)
    for each in (cache, folder):
        each.mkdir(parents=True, exist_ok=True)
    sources: dict[str, Path] = {}
    objects: dict[str, list[Future[Path]]] = {name: [] for name in variants}
    with ThreadPoolExecutor(cpu_count()) as clang:  # It works while Numba does the next kernel.
        for kernel in kernels:
            for entry, parameters in library.signatures(kernel).items():
                sources[entry] = _translated(entry, kernel, parameters, checked, cache)
                for name, variant in variants.items():
                    objects[name].append(clang.submit(_compiled, sources[entry], target, variant))
    libraries = [folder / f"{name}{target.suffix}" for name in variants]
    for name, path in zip(variants, libraries, strict=True):
        linked = _linked(name, sources, [each.result() for each in objects[name]], target)
        shutil.copy(linked, path.with_suffix(".new"))
        path.with_suffix(".new").replace(path)  # A running process may have the old one mapped.
    return libraries


def _code_of(path: Path) -> str:
    return ast.unparse(ast.parse(path.read_bytes()))


def _hash(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:20]


def _cached(path: Path, make: Callable[[Path], object]) -> Path:
    """The file, which is made in a scratch folder if it is missing, and so is never half there."""
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=path.parent) as scratch:
            make(Path(scratch, path.name))
            Path(scratch, path.name).replace(path)
    return path


def _translated(entry: str, kernel: Kernel, kinds: list[Any], checked: bool, cache: Path) -> Path:
    def make(path: Path) -> None:
        from compiler.translate import bitcode  # Numba takes a second to load.

        print(f"Compiling {entry}", flush=True)
        path.write_bytes(bitcode(entry, kernel, kinds, checked))

    return _cached(cache / f"{_hash(entry, fingerprint(kernel), checked)}.bc", make)


def _compiled(source: Path, target: Platform, variant: Variant) -> Path:
    def make(path: Path) -> None:
        context = llvm.create_context()
        module = llvm.parse_bitcode(source.read_bytes(), context)
        module.link_in(
            llvm.parse_assembly(f"@x86_level = constant i32 {variant.x86_level}", context)
        )
        module.get_global_variable("x86_level").linkage = "internal"
        module.triple, module.data_layout = target.triple, ""
        path.with_suffix(".bc").write_bytes(module.as_bitcode())
        _clang(path.with_suffix(".bc"), target, variant.flags)

    return _cached(source.with_name(f"{_hash(source.name, target.triple, variant)}.o"), make)


def _clang(source: Path, target: Platform, flags: Iterable[str] = ()) -> Path:
    flags = [
        *flags,
        f"--target={target.triple}",
        *([] if "windows" in target.triple else ["-fPIC"]),
    ]
    zig(*CLANG, *flags, source.name, "-o", f"{source.stem}.o", folder=source.parent)
    return source.with_suffix(".o")


def _linked(name: str, sources: dict[str, Path], objects: list[Path], target: Platform) -> Path:
    def make(path: Path) -> None:
        from compiler.entry import extension_module

        module = llvm.parse_assembly(str(extension_module(name, list(sources))))
        table = path.with_name("table.bc")
        table.write_bytes(module.as_bitcode())
        modules = [module, *(llvm.parse_bitcode(each.read_bytes()) for each in sources.values())]
        called = {x.name for each in modules for x in each.functions if x.is_declaration}
        link(target, [_clang(table, target), *objects], path, {x for x in called if x[:2] == "Py"})

    folder = objects[0].with_name(_hash([path.name for path in objects]))
    return _cached(folder / f"{name}{target.suffix}", make)
