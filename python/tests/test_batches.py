"""Streams of results: their order, their bad records, and their threads."""

import gzip
import itertools
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

import keymove
from support import MORPHY, PROBLEMS, SMOTHERED, START, printed, script, timeless


def numbered(count):
    return (f'{(MORPHY, SMOTHERED)[n % 2]} id "{n}";' for n in range(count))


def test_results_keep_the_order_of_the_input():
    found = [(it.id, it.mate) for it in keymove.solve_many(numbered(6000), threads=3)]
    assert found == [(str(n), 2 - n % 2) for n in range(6000)]
    assert list(keymove.solve_many([])) == []


def test_a_file_is_read_as_the_command_reads_it():
    Path("bad.epd.gz").write_bytes(gzip.compress(f"{PROBLEMS}8/8 w - -\n{MORPHY}\n".encode()))
    found = keymove.solve_many(Path("bad.epd.gz"), mate="stated", threads=1).dicts()
    assert list(map(timeless, found)) == printed("solve", "bad.epd.gz", "--mate", "stated")
    assert [it.mate for it in keymove.solve_many("games.pgn", ply=3, mate=1)] == [None, 1]
    with pytest.raises(ValueError, match="ply needs games"):
        keymove.solve_many("problems.epd", ply=3)


def test_a_bad_record_raises_in_its_place_and_the_rest_go_on():
    positions = [MORPHY, "8/8 w", None, SMOTHERED]
    results = keymove.solve_many(positions)
    assert next(results).mate == 2
    with pytest.raises(ValueError, match="index 1: a FEN has 8 ranks"):
        next(results)
    with pytest.raises(keymove.BadRecord, match=r"index 2: .* not NoneType"):
        next(results)
    assert [it.mate for it in results] == [1]
    kinds = [type(it).__name__ for it in keymove.solve_many(positions).with_errors()]
    assert kinds == ["Solution", "BadRecord", "BadRecord", "Solution"]


def test_an_endless_input_is_read_only_a_little_ahead_and_on_the_callers_thread():
    readers = []

    def endless():
        while True:
            readers.append(threading.get_ident())
            yield SMOTHERED

    with keymove.solve_many(endless()) as results:
        assert [it.mate for it in itertools.islice(results, 10)] == [1] * 10
    assert len(readers) < 10_000
    assert set(readers) == {threading.get_ident()}
    assert list(results) == []


def test_a_failure_of_the_input_comes_after_the_results_before_it():
    def failing():
        yield from numbered(300)
        raise ConnectionError("the database went away")

    results, found = keymove.solve_many(failing()), []
    with pytest.raises(ConnectionError):
        found.extend(results)
    assert len(found) == 300


def test_threads_can_call_at_once_and_share_a_stream():
    with ThreadPoolExecutor(4) as pool:
        mates = pool.map(lambda position: keymove.solve(position).mate, numbered(200))
        assert list(mates) == [2, 1] * 100
        results = keymove.solve_many(numbered(3000))
        shares = pool.map(lambda _: [int(it.id) for it in results], range(4))
        assert sorted(itertools.chain(*shares)) == list(range(3000))


def test_an_abandoned_stream_ends_its_threads():
    code = """
        import itertools, psutil
        process = psutil.Process()
        before = process.num_threads()
        positions = itertools.chain([SMOTHERED], itertools.repeat(START))
        results = keymove.solve_many(positions, time=1e6, threads=2)
        print(next(results).mate, process.num_threads() > before)
        del results
        until(lambda: process.num_threads() <= before)
        unfinished = keymove.solve_many(START, time=1e6)
    """
    assert script(code) == "1 True\n"


def test_a_small_stack_is_enough():
    code = """
        import threading
        threading.stack_size(128 << 10)
        def search():
            print([keymove.solve(position).mate for position in (SMOTHERED, ROOK)])
            print(keymove.solve(MORPHY, mate=2).mate, keymove.analyse(MORPHY, depth=6).score.mate)
        threading.Thread(target=search).start()
    """
    assert script(code) == "[1, 16]\n2 2\n"


@pytest.mark.skipif(not psutil.POSIX, reason="needs signals")
@pytest.mark.parametrize(
    "call",
    [
        "keymove.solve(START, time=1e6)",
        "list(keymove.solve_many([START] * 9, time=1e6))",
        "keymove.problem(START, mate=50, time=1e6)",
        "keymove.analyse(START, time=1e6)",
        "keymove.perft(START, 30)",
        "keymove.study.grow('start.study', start=START, time=1e6)",
    ],
)
def test_ctrl_c_ends_a_long_search_while_other_threads_run(call):
    code = f"""
        import os, psutil, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        process = psutil.Process()
        before = process.num_threads()
        def interrupt():
            until(lambda: process.num_threads() > before + 1)
            os.kill(os.getpid(), signal.SIGINT)
        try:
            threading.Thread(target=interrupt).start()
            {call}
        except KeyboardInterrupt:
            print(keymove.solve(MORPHY).mate)
        until(lambda: process.num_threads() <= before)
    """
    assert script(code) == "2\n"


@pytest.mark.skipif(not psutil.POSIX, reason="needs fork")
def test_a_fork_during_a_search_can_work():
    code = f"""
        import os, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        keymove.table.stats("KQK")
        busy = keymove.solve_many([SMOTHERED, "{START}", "{START}"], time=1e6, threads=2)
        next(busy)
        if os.fork() == 0:
            try:
                next(busy)
            except RuntimeError as error:
                print(error)
            print(keymove.solve(MORPHY).mate, keymove.table.stats("KRK").longest)
            print([it.mate for it in keymove.solve_many([MORPHY, SMOTHERED])])
        else:
            assert os.wait()[1] == 0
    """
    refusal = "these results belong to the process that was forked from"
    assert script(code) == f"{refusal}\n2 16\n[2, 1]\n"
