"""What runs only where there is Numba. Import it at the moment that it is needed."""

import sys
from typing import Any

from numba.core import event


class _CompilingNotice(event.Listener):
    """Tells a terminal, once, why it is waiting."""

    is_due = True

    def on_start(self, compiling: Any) -> None:
        is_ours = compiling.data["dispatcher"].py_func.__module__.startswith("golf_solitaire.")
        # A progress bar may be standing in for standard error.
        if self.is_due and is_ours and sys.__stderr__ and sys.__stderr__.isatty():
            self.is_due = False
            print(
                "golf: compiling for this processor, which can take half a minute. "
                "The code is kept for next time",
                file=sys.stderr,
            )

    def on_end(self, compiled: Any) -> None:
        pass


event.register("numba:compile", _CompilingNotice())
