"""The `keymove` command."""

import signal
import sys

from keymove._native import command


def main() -> int:
    """Run the command line, and give its exit status."""
    words = sys.argv[1:]
    if words[:1] == ["cluster"]:
        from keymove.cluster._command import run

        return run(words[1:])
    # Python's handler would only take note of Ctrl-C, for a command that does not catch it.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return command(["keymove", *words])


if __name__ == "__main__":
    sys.exit(main())
