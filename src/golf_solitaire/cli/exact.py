"""The `--exact` option of `golf advise` and `golf review`, and its progress bar."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from golf_solitaire.cli import options

exact_option = options.flag(
    "--exact", help="Never estimate. A whole deal takes seconds and gigabytes."
)


@contextmanager
def progress_bar(wanted: bool) -> Iterator[Callable[[float], None]]:
    """A function that shows the share done, on standard error if that is a terminal."""
    if not wanted:
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Exact odds", total=1.0)
        yield lambda done: bar.update(task, completed=done)
