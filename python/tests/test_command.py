"""The `keymove` command of the package, and the examples in the manual."""

import doctest
import pkgutil
import signal
import subprocess
import tomllib

import psutil
import pytest

import keymove
import keymove.__main__
from support import COMMAND, MORPHY, SOURCES, START, command, script

needs_signals = pytest.mark.skipif(not psutil.POSIX, reason="needs signals")


def start(*words):
    """The command with pipes, and with Ctrl-C as a terminal leaves it."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    return subprocess.Popen([*COMMAND, *words], text=True, preexec_fn=heed_ctrl_c, **pipes)


def ask(process, line):
    process.stdin.write(line + "\n")
    process.stdin.flush()
    return process.stdout.readline()


def test_the_wheel_installs_this_command():
    project = tomllib.loads((SOURCES.parent / "pyproject.toml").read_text())["project"]
    assert pkgutil.resolve_name(project["scripts"]["keymove"]) is keymove.__main__.main


def test_exit_statuses_are_those_of_the_command_line():
    assert command("--version").stdout == f"keymove {keymove.__version__}\n"
    assert "White mates in 2" in command("solve", MORPHY).stdout
    assert command("solve", "absent.epd").returncode == 1
    usage = command("solve")
    assert (usage.returncode, "Usage: keymove solve" in usage.stderr) == (2, True)


def test_the_command_loads_no_more_of_the_package_than_it_needs():
    code = """
        import keymove.__main__
        print(*sorted(name for name in sys.modules if name.startswith("keymove.")))
    """
    assert script(code) == "keymove.__main__ keymove._native\n"


@needs_signals
def test_with_no_arguments_it_speaks_uci_until_ctrl_c():
    with start() as engine:
        assert ask(engine, "isready") == "readyok\n"
        engine.send_signal(signal.SIGINT)
        assert (engine.wait(), engine.stderr.read()) == (-signal.SIGINT, "")


@needs_signals
def test_ctrl_c_ends_a_search_with_status_130():
    with start("solve", "-", "--json", "--time", "1000000") as solver:
        assert '"mate":2' in ask(solver, f"{MORPHY}\n{START}")
        solver.send_signal(signal.SIGINT)
        assert solver.wait() == 130
        assert solver.stderr.read().startswith("keymove: interrupted after")


def test_the_examples_print_what_they_show():
    manual = (SOURCES.parent / "docs" / "python.md").read_text().replace("```", "")
    for text in (keymove.__doc__, manual):
        examples = doctest.DocTestParser().get_doctest(text, {}, "examples", None, 0)
        failed, attempted = doctest.DocTestRunner().run(examples)
        assert (failed, attempted > 0) == (0, True)
