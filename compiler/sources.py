"""Which files a checkout's libraries come from. This is quick to load, unlike the build."""

from pathlib import Path

from wordlace.core import library

ROOT = Path(__file__).parents[1]


def kernel_files() -> list[Path]:
    paths = sorted(library.PACKAGE.rglob("*.py"))
    return [path for path in paths if "\n@kernel\n" in path.read_text(encoding="utf-8")]


def stamp_of(path: Path) -> str:
    return library.stamp(path.relative_to(ROOT).as_posix())


def is_current(built: Path) -> bool:
    """Whether none of a library's sources has changed, and no other file has gained a kernel."""
    sources = built.with_name(f"{built.name.partition('.')[0]}.sources")
    if not built.exists() or library.is_stale(sources):
        return False
    return set(sources.read_text().splitlines()).issuperset(map(stamp_of, kernel_files()))
