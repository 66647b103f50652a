"""Jobs on real worker processes, on loopback."""

import gzip
import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from distributed import Client, LocalCluster

from keymove import cluster
from keymove.cluster import _command, _dask, _parts
from support import (
    BROKEN_GAME,
    COMMAND,
    GAMES,
    MORPHY,
    PROBLEMS,
    SOURCES,
    command,
    printed,
    timeless,
    until,
)

LATIN_1 = '[White "Réti, Richard"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n'.encode("latin-1")
POPEYE = """BeginProblem Author Morphy
Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7 Stipulation #2
Twin Move a1 a2
EndProblem
"""
PUZZLES = (
    "Moves,FEN,PuzzleId\ng2g4 d8h4,rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq -,a\n"
)


@pytest.fixture(scope="module")
def client(_environment):
    with _dask._local_cluster(2) as local, Client(local, set_as_default=False) as client:
        yield client


def many_games(count=40):
    """Games that all differ, so that no two parts are the same."""
    games = "".join(GAMES.replace("Morphy", f"Morphy {n}") for n in range(count))
    Path("games.pgn").write_bytes(games.encode() + LATIN_1)


def single_run(*words):
    return command("mine", *words, "--max-mate", "2").stdout.encode()


@pytest.mark.parametrize("format", ["csv", "pgn", "jsonl", "html", "text"])
def test_mining_writes_the_bytes_of_a_single_run(client, format):
    many_games()
    summary = cluster.mine("games.pgn", "out", format=format, max_mate=2, scheduler=client)
    assert (summary.parts, summary.text) == (3, "81 puzzles from 81 games")
    assert Path("out").read_bytes() == single_run("games.pgn", "--format", format)


def test_limits_and_shards_are_those_of_a_single_run(client):
    many_games()
    options = {"limit": 11, "shard": "2/3", "max_mate": 2, "part_size": 4}
    cluster.mine("games.pgn", "out.txt", scheduler=client, **options)
    assert Path("out.txt").read_bytes() == single_run("games.pgn", "--limit=11", "--shard=2/3")


def test_broken_files_are_reported_and_the_rest_finish(client):
    many_games()
    Path("photo.pgn").write_bytes(b"\x00\x01\x02" * 99)
    Path("cut.pgn.gz").write_bytes(gzip.compress(Path("games.pgn").read_bytes())[:-40])
    Path("flawed.pgn").write_text(BROKEN_GAME + GAMES)
    files = ["photo.pgn", "cut.pgn.gz", "flawed.pgn", "games.pgn", "games.pgn"]
    with pytest.warns(UserWarning, match="pgn") as faults:
        summary = cluster.mine(files, "out.pgn", max_mate=2, scheduler=client)
    single = command("mine", *files, "--max-mate", "2", "-o", "single.pgn")
    assert [f"keymove: {it.message}" for it in faults] == single.stderr.splitlines()[:3]
    assert summary.faults == 3
    assert Path("out.pgn").read_bytes() == Path("single.pgn").read_bytes()


@pytest.mark.parametrize("job", ["solve", "problem"])
def test_positions_in_every_format_get_the_answers_of_single_runs(client, job):
    Path("problems.epd").write_text(f"{PROBLEMS}8/8 w - -\n" * 3)
    Path("twins.inp").write_text(POPEYE)
    Path("puzzles.csv").write_text(PUZZLES)
    Path("empty.epd").touch()
    files = ["problems.epd", "twins.inp", "empty.epd", "puzzles.csv", "games.pgn"]
    with pytest.warns(UserWarning, match="epd"):
        summary = getattr(cluster, job)(files, "out.jsonl", mate=2, scheduler=client)
    found = [timeless(json.loads(line)) for line in Path("out.jsonl").read_text().splitlines()]
    assert found == [answer for file in files for answer in printed(job, file, "--mate", "2")]
    assert (len(found), summary.faults) == (15, 4)


@pytest.mark.parametrize("format", ["pgn", "epd"])
def test_exports_and_proofs_are_the_bytes_of_a_single_run(client, format):
    cluster.solve("problems.epd", f"out.{format}", proof=Path("proofs.zst"), scheduler=client)
    single = command(
        "solve", "problems.epd", "--format", format, "--proof=single.zst", "--threads=1"
    )
    assert Path(f"out.{format}").read_text() == single.stdout
    assert Path("proofs.zst").read_bytes() == Path("single.zst").read_bytes()


def test_parts_are_reused_only_for_the_same_records_and_options(client):
    def mine(**options):
        options = {"max_mate": 2, "part_size": 1, "scheduler": client, **options}
        return cluster.mine("games.pgn", "out.csv", **options).reused

    assert (mine(), mine()) == (0, 2)
    # The same size and date.
    before = Path("games.pgn").stat()
    Path("games.pgn").write_text(GAMES.replace("Nc6", "Na6"))
    os.utime("games.pgn", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert mine() == 1
    assert Path("out.csv").read_bytes() == single_run("games.pgn", "--format", "csv")
    with pytest.raises(FileExistsError):
        mine(missed=True)
    assert (mine(missed=True, force=True), mine(format="pgn", force=True)) == (0, 0)


def test_nothing_of_the_users_is_replaced():
    Path("notes.csv").write_text("mine")
    with pytest.raises(FileExistsError, match="force"):
        cluster.mine("games.pgn", "notes.csv")
    with pytest.raises(ValueError, match="one of the inputs"):
        cluster.mine("games.pgn", "./games.pgn", force=True)
    Path("out.csv.parts").write_text("also mine, and long enough to be no database" * 9)
    with pytest.raises(OSError, match="cannot keep finished parts"):
        cluster.mine("games.pgn", "out.csv")
    with _parts.Parts(Path("busy.csv.parts")), pytest.raises(OSError, match="another run"):
        cluster.mine("games.pgn", "busy.csv")
    assert (Path("notes.csv").read_text(), Path("games.pgn").read_text()) == ("mine", GAMES)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("mine games.pgn -o out.doc", 2, "format: expected csv"),
        ("mine games.pgn -o out.csv --max-mate 0", 2, "--max-mate: 0 is not from 1"),
        ("mine games.pgn -o out.csv --workers 0", 2, "workers: expected 1 to"),
        ("solve problems.epd absent.epd -o out.jsonl --mate stated", 1, "absent.epd"),
        ("problem problems.epd -o out.pgn", 2, "format: expected jsonl"),
    ],
)
def test_a_bad_command_is_refused_before_anything_starts(capsys, words, status, message):
    assert _command.run(words.split()) == status
    assert message in capsys.readouterr().err
    assert sorted(path.name for path in Path().iterdir()) == ["games.pgn", "problems.epd"]


def test_the_examples_are_commands():
    manual = (SOURCES.parent / "docs" / "cluster.md").read_text()
    examples = re.findall(r"^ *keymove cluster (.*)", manual + _command.EXAMPLES, re.MULTILINE)
    jobs = {_command._parser().parse_args(example.split()).job for example in examples}
    assert jobs == {"mine", "solve"}


def test_the_local_cluster_opens_only_its_own_ports_on_loopback(client):
    workers = client.run(os.getpid).values()
    processes = [psutil.Process(), *map(psutil.Process, workers)]
    sockets = [socket for process in processes for socket in process.net_connections()]
    listening = {"tls://{}:{}".format(*it.laddr) for it in sockets if it.status == "LISTEN"}
    nannies = client.cluster.workers.values()
    own = {client.scheduler.address, *client.nthreads(), *(nanny.address for nanny in nannies)}
    assert listening == own
    assert all(address.startswith("tls://127.0.0.1:") for address in own)


def die_on_the_third_part(folder):
    """On a worker: the first process to start its third part is killed while it holds it."""
    real, calls = _dask._native.work, []

    def work(*arguments):
        calls.append(None)
        if len(calls) == 3:
            _dask._native.work = real
            try:
                Path(folder, "killed").touch(exist_ok=False)
                psutil.Process().kill()
            except FileExistsError:
                pass
        return real(*arguments)

    _dask._native.work = work


def test_a_killed_worker_loses_and_doubles_nothing(client):
    many_games()
    client.run(die_on_the_third_part, Path.cwd())
    cluster.mine("games.pgn", "out.jsonl", max_mate=2, part_size=5, scheduler=client)
    assert Path("killed").exists()
    assert Path("out.jsonl").read_bytes() == single_run("games.pgn", "--json")
    client.wait_for_workers(2)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_killed_client_is_continued_by_the_same_command():
    words = [
        "cluster",
        "mine",
        "-",
        "-o",
        "out.csv",
        "--max-mate=2",
        "--workers=1",
        "--part-size=2",
    ]
    many_games()
    games = GAMES.encode() + BROKEN_GAME.encode() + Path("games.pgn").read_bytes()
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, *words], **pipes) as run:
        # The run cannot end without the rest. The fault is told once its part is kept.
        run.stdin.write(games[:-999])
        run.stdin.flush()
        assert any(b"Ke3 is not a legal move" in line for line in run.stderr)
        workers = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGKILL)
    until(lambda: not any(map(is_alive, workers)))
    assert not Path("out.csv").exists()

    rerun = subprocess.run([*COMMAND, *words], input=games, capture_output=True, check=False)
    assert rerun.returncode == 1
    kept = rerun.stderr.decode().partition("parts: 42, of which ")[2].split()[0]
    assert 2 <= int(kept) < 42
    Path("all.pgn").write_bytes(games)
    assert Path("out.csv").read_bytes() == single_run("all.pgn", "--format", "csv")


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_the_command_joins_a_scheduler_by_its_address(capsys):
    local = {"processes": True, "n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1"}

    with LocalCluster(dashboard_address="127.0.0.1:0", **local) as theirs:
        words = ["solve", "problems.epd", "--mate", "stated", "-o", "out.jsonl"]
        assert _command.run([*words, "--scheduler", theirs.scheduler_address]) == 0
    assert capsys.readouterr().err.count("keymove: 2 answers in ") == 1
    assert json.loads(Path("out.jsonl").read_text().splitlines()[0])["fen"] == MORPHY
