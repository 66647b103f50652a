"""Each job gives what the command line prints, and refuses bad input with the cause."""

from pathlib import Path
from typing import get_args

import pytest

import keymove
from keymove import mind, study, table
from support import (
    BROKEN_GAME,
    GAMES,
    LASKER,
    MORPHY,
    RETI,
    ROOK,
    SCHWEDA,
    SMOTHERED,
    START,
    command,
    printed,
    timeless,
)


def flags(options):
    for name, value in options.items():
        yield "--" + name.replace("_", "-")
        if value is not True:
            yield str(value)


@pytest.mark.parametrize(
    ("job", "position", "options"),
    [
        ("solve", SMOTHERED, {}),
        ("solve", LASKER, {"mate": 7, "shortest": True, "nodes": 100_000}),
        ("solve", START, {"nodes": 500, "hash": 1, "no_tables": True}),
        ("solve", f"{MORPHY} dm 2; id first", {"mate": "stated"}),
        ("solve", "kbK5/pp6/RP6/8/8/8/8/8 b - - 99 1", {"mate": -1, "rules": "problem"}),
        ("problem", MORPHY, {"mate": 2}),
        ("problem", f"{MORPHY} #3", {"keys_only": True}),
        ("analyse", RETI, {"depth": 5, "multipv": 2, "no_tables": True}),
        ("analyse", RETI, {"depth": 3, "search": "alphabeta", "prune_own_moves": True}),
        ("perft", START, {"depth": 3}),
        ("mobility", LASKER, {"swap_off": True}),
        ("table probe", ROOK, {}),
        ("explain", MORPHY, {"rules": "problem"}),
        ("mind search", LASKER, {"model": "mcp", "criteria": "CABDE", "nodes": 50}),
        ("mind look", LASKER, {"start": "h5", "fixations": 5, "seed": 3}),
        ("mind recall", LASKER, {"random": True, "seed": 3, "memory": 4}),
        ("mind move", LASKER, {"top": 2}),
    ],
)
def test_a_job_gives_what_the_command_prints(job, position, options):
    *group, name = job.split()
    module = getattr(keymove, group[0]) if group else keymove
    [expected] = printed(*job.split(), position, *flags(options))
    assert "error" not in expected
    assert timeless(getattr(module, name)(position, threads=1, **options).to_dict()) == expected
    [batched] = getattr(module, name + "_many")([position], threads=1, **options)
    assert timeless(batched.to_dict()) == expected


@pytest.mark.parametrize(
    ("position", "options", "cause"),
    [
        ("k7/8/1K6/8/8/8/8/R7 w", {}, "Black is in check with White to move"),
        ("", {}, "no position"),
        (MORPHY, {"mate": 0}, "mate: a mate takes at least one move"),
        (MORPHY, {"mate": 501}, "past the limit of 500"),
        (MORPHY, {"mate": 10**30}, "mate: "),
        (MORPHY, {"mate": "two"}, "mate: expected a number of moves"),
        (MORPHY, {"mate": "stated"}, "states no mate length"),
        (MORPHY, {"rules": "fairy"}, "rules: 'fairy' is none of game, problem"),
        (MORPHY, {"time": float("nan")}, "time: expected a number of seconds"),
        (MORPHY, {"nodes": -1}, "nodes: -1 is not from 1"),
        (MORPHY, {"threads": 0}, "threads: 0 is not from 1"),
    ],
)
def test_bad_input_is_a_value_error_with_the_cause(position, options, cause):
    with pytest.raises(ValueError, match=cause):
        keymove.solve(position, **options)


def test_other_faults_have_their_usual_exceptions():
    with pytest.raises(TypeError, match="unknown option 'mates'"):
        keymove.solve(MORPHY, mates=2)
    with pytest.raises(TypeError, match="time: "):
        keymove.solve(MORPHY, time="long")
    with pytest.raises(TypeError, match="not NoneType"):
        keymove.solve(None)
    with pytest.raises(MemoryError):
        keymove.solve(MORPHY, hash=2**60)
    for job in (keymove.solve_many, keymove.mine, keymove.verify, keymove.survey, study.show):
        with pytest.raises(FileNotFoundError, match=r"absent\.pgn: no such file"):
            job("absent.pgn")


def test_proofs_and_exports_are_those_of_the_command():
    solution = keymove.solve(MORPHY, proof=True, pgn=True, epd=True)
    assert solution.epd == command("solve", MORPHY, "--format", "epd").stdout
    assert "1. Ra6" in solution.pgn
    [verdict] = keymove.verify(solution)
    assert (verdict.valid, verdict.longest, verdict.error) == (True, 2, None)

    wrong = solution.proof.replace("a1a6", "a1a5")
    Path("proofs.jsonl").write_text(solution.proof + wrong + "{}\n")
    assert list(keymove.verify("proofs.jsonl").dicts()) == printed("verify", "proofs.jsonl")
    assert [it.get("valid") for it in keymove.verify("proofs.jsonl").dicts()] == [True, False, None]
    with pytest.raises(ValueError, match="no proof"):
        keymove.verify(keymove.solve(MORPHY))


def test_mining_gives_the_puzzles_and_faults_of_the_command():
    Path("more.pgn").write_text(BROKEN_GAME + GAMES)
    found = list(keymove.mine(["games.pgn", Path("more.pgn")]).dicts())
    assert found == printed("mine", "games.pgn", "more.pgn")
    assert found[2] == {"error": "more.pgn, line 3: 2. Ke3 is not a legal move"}
    assert [it.game for it in keymove.mine("games.pgn", missed=True, player="morphy")] == [2]
    assert [it.game for it in keymove.mine("games.pgn", shard="1/2")] == [1]
    with pytest.raises(ValueError, match="max_mate: 2 is not from 3"):
        keymove.mine("games.pgn", min_mate=3, max_mate=2)


def test_mining_to_a_file_warns_of_faults_and_replaces_nothing():
    Path("games.pgn").write_text(BROKEN_GAME + GAMES * 2)
    with pytest.warns(UserWarning, match="Ke3 is not a legal move"):
        tally = keymove.mine_to_file("games.pgn", "sheet.html", limit=3)
    assert (tally.puzzles, tally.faults) == (3, 1)
    command("mine", "games.pgn", "--limit", "3", "-o", "expected.html")
    assert Path("sheet.html").read_bytes() == Path("expected.html").read_bytes()
    with pytest.raises(FileExistsError, match="force"):
        keymove.mine_to_file("games.pgn", "sheet.html")


def test_a_survey_is_that_of_the_command():
    assert [keymove.survey("games.pgn").to_dict()] == printed("mobility", "--survey", "games.pgn")


def test_locked_endings_are_found_in_a_file():
    Path("endings.epd").write_text(f"{START}\n{SCHWEDA}\n8/8 w - -\n")
    found = list(keymove.find_tempo("endings.epd", no_check=True).dicts())
    assert [it.get("sum") for it in found] == ["down*", None]


def test_a_net_is_learned_and_read_again_when_it_changes():
    Path("games.pgn").write_text(GAMES * 2)
    for chunks in (1, 10):
        learned = mind.learn("games.pgn", "own.net", chunks=chunks, rules=0, first_move=1)
        assert (learned.games, learned.chunks) == (4, chunks)
        [expected] = printed("mind", "recall", START, "--net", "own.net")
        assert mind.recall(START, net="own.net").to_dict() == expected
    with pytest.raises(ValueError, match="no rules"):
        mind.move(START, net="own.net")
    with pytest.raises(FileExistsError, match="not a net"):
        mind.learn("games.pgn", "problems.epd")


@pytest.mark.parametrize("name", get_args(mind.Experiment))
def test_an_experiment_finds_what_the_command_does(name):
    options = {"moves": {}, "ordering": {"ply": 3, "depth": 2}}.get(name, {"ply": 3})
    words = ["mind", "experiment", name, "games.pgn", "-o", "table.csv", *flags(options)]
    findings = mind.experiment(name, "games.pgn", **options)
    assert [timeless(findings.to_dict())] == printed(*words)
    assert findings.csv == Path("table.csv").read_text()
    assert findings.svg() == Path("table.svg").read_text()


def test_tables_are_built_counted_and_mended():
    [built] = table.build("KRK", tables="folder")
    assert (built.material, built.longest) == ("KRvK", 16)
    assert table.files(tables="folder") == [built]
    counts = table.stats("KRvK", tables="folder")
    assert (counts.longest, max(counts.white_to_move.wins)) == (16, 16)
    assert table.report("KRK", "csv") == command("table", "report", "KRK", "--format", "csv").stdout

    table.files(tables="elsewhere")
    Path(built.path).write_bytes(b"damaged")
    [mended] = table.verify(tables="folder")
    assert (mended.valid, mended.rebuilt) == (False, True)
    assert [file.valid for file in table.verify("KRK", tables="folder")] == [True]
    with pytest.raises(ValueError, match="not a material"):
        table.stats("KXK")


def test_a_study_grows_and_is_edited():
    grown = study.grow("reti.study", start=RETI, nodes=5000, threads=1, no_tables=True)
    assert [grown.to_dict()] == printed("study", "show", "reti.study")
    assert study.pin("reti.study", -300, moves="Kg7").score.cp == -300
    assert study.show("reti.study").best == "h8g7"
    assert not study.unpin("reti.study", moves="Kg7").pinned
    assert study.export("reti.study") == command("study", "export", "reti.study").stdout

    imported = study.import_games("games.study", "games.pgn")
    assert (imported.games, imported.positions) == (2, 19)
    assert study.merge("reti.study", "games.study").added == 19
    with pytest.raises(ValueError, match="not a legal move"):
        study.grow("new.study", start=RETI, moves="Ka1")
    assert not Path("new.study").exists()
