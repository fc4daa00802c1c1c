"""The `wordlace` command: each subcommand parses, calls and prints."""

import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from importlib import import_module
from typing import Any, NoReturn

import click

from wordlace.cli import streams, usage
from wordlace.cli.streams import bar
from wordlace.core.errors import CheckFailed, Impossible, InputError, WordlaceError
from wordlace.core.run import Run
from wordlace.version import __version__

# Each command's file, and its line in `wordlace --help`, which therefore imports none of them.
COMMANDS = {
    "find": ("find", "Find words or a shape in a grid."),
    "wordsearch": ("building", "Make a word search that is proved right."),
    "crisscross": ("building", "Make a freeform crossword from words and their clues."),
    "crossword": ("building", "Make a newspaper crossword, around theme words or none."),
    "codeword": ("building", "Make a codeword, in which numbers stand for letters."),
    "topics": ("topics", "List the built-in topics, which supply words and clues."),
    "fill": ("solving", "Fill a crossword pattern, or a smudged word search, with words."),
    "box": ("solving", "Interlock two across words and two down words."),
    "cover": ("cover", "Solve or count an exact-cover problem in a DLX file."),
    "check": ("saved", "Verify that a saved puzzle keeps its promise."),
    "render": ("saved", "Draw a saved puzzle, for paper or a screen."),
    "book": ("book", "Make a puzzle book that is ready to print."),
    "studio": ("studio", "Make a worksheet, a book or a crossword in the browser."),
}

RESULT, NONE, BAD_INPUT, GAVE_UP, BUG, INTERRUPTED, CLOSED_PIPE = 0, 1, 2, 3, 70, 130, 141


class _Commands(click.Group):
    """Imports a command's file only when that command is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing or cmd_name.startswith("-"):
                return None
            ctx.fail(usage.unknown("command", cmd_name, list(COMMANDS)))
        file, summary = COMMANDS[cmd_name]
        module = import_module(f"wordlace.cli.{file}")
        named = getattr(module, f"{cmd_name}_command", None)
        command = _timed(named or module.command_of(cmd_name))
        command.short_help = summary
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in COMMANDS.items()])

    def make_context(self, *arguments: Any, **keywords: Any) -> click.Context:
        with _minding_the_pipe():  # --help and --version print here.
            return super().make_context(*arguments, **keywords)

    def invoke(self, ctx: click.Context) -> int:
        with _minding_the_pipe():
            try:
                status = super().invoke(ctx)
            except click.UsageError as error:
                if error.ctx is None and (name := ctx.invoked_subcommand):  # A flag lacks a value.
                    error.ctx = click.Context(click.Command(name), ctx, name)
                raise
            sys.stdout.flush()
        return status or RESULT


def _timed(command: click.Command) -> click.Command:
    """The command, with all of its work inside its --timeout: reading and printing too."""

    def in_time(**flags: Any) -> Any:
        assert command.callback
        with Run(flags.get("timeout")):
            return command.callback(**flags)

    timed = copy(command)
    timed.callback = in_time
    return timed


@contextmanager
def _minding_the_pipe() -> Iterator[None]:
    """Left to Click, a closed pipe would exit with 1, which here means "proved: none"."""
    try:
        yield
    except OSError as error:
        if streams.is_closed_pipe(error):
            raise click.exceptions.Exit(CLOSED_PIPE) from None
        raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="wordlace %(version)s")
def wordlace() -> None:
    """Find words in letter grids, fit words into them, and prove the answers.

    \b
    Exit status: 0 a result; 1 none, and that is proved; 2 bad input;
                 3 gave up at a limit, so the answer is unknown; 130 Ctrl-C.
    """


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    try:
        with Run(on_note=lambda x: streams.say(f"Note: {usage.worded(x)}"), on_progress=bar):
            # On Windows, Click would take a * or ? in any argument for a pattern of file names.
            return int(
                wordlace.main(
                    arguments, "wordlace", standalone_mode=False, windows_expand_args=False
                )
            )
    except click.exceptions.NoArgsIsHelpError as error:
        return _fail(error.format_message(), BAD_INPUT)
    except click.UsageError as error:
        return _fail(usage.explain(error), BAD_INPUT)
    except WordlaceError as error:
        proved = isinstance(error, Impossible | CheckFailed)
        status = NONE if proved else BAD_INPUT if isinstance(error, InputError) else GAVE_UP
        return _fail("\n".join(map(usage.worded, error.messages)), status)
    except OSError as error:
        if not error.errno:  # Not the system's refusal: a library that cannot load, say.
            raise
        return _fail(f"{error.filename or 'Output'}: {error.strerror}.", BAD_INPUT)
    except MemoryError:
        return _fail("Gave up: out of memory.", GAVE_UP)
    except (KeyboardInterrupt, click.Abort) as error:
        if isinstance(error.__cause__, EOFError):  # Click takes any such error for a user's Ctrl-D.
            raise error.__cause__ from None
        return _fail("Interrupted.", INTERRUPTED)
    finally:
        bar.clear()


def run() -> NoReturn:
    """Run the command as a process of its own."""
    # Nothing here multiplies matrices, and a BLAS thread for each core can exhaust a memory cap.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    streams.prepare()
    sys.unraisablehook = _interrupt_again
    try:
        status = main()
    except Exception as error:  # Python would exit with 1, which here means "proved: none".
        if sys.flags.dev_mode:
            raise
        status = _fail(f"Internal error: {error!r}. Set PYTHONDEVMODE=1 for a traceback.", BUG)
    streams.finish()
    if status == INTERRUPTED:
        os._exit(status)  # Python would free a model bit by bit.
    gc.freeze()  # Python would look through every object for garbage before it exits.
    sys.exit(status)


def _interrupt_again(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a `__del__`, and the search would go on."""
    if lost.exc_type is KeyboardInterrupt:
        from signal import SIGINT, raise_signal
        from threading import Timer

        Timer(0.05, raise_signal, [SIGINT]).start()  # At once, it would land in this hook.
    else:
        sys.__unraisablehook__(lost)


def _fail(message: str, status: int) -> int:
    streams.say(message)
    return status
