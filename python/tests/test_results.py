"""The declared types hold for real results, which pickle and draw themselves."""

import keyword
import pickle
import subprocess
import sys
from pathlib import Path
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints
from xml.etree import ElementTree

import pytest

import keymove
from keymove import Result, mind, study, table
from support import GAMES, LASKER, MORPHY, RETI, ROOK, SCHWEDA, SMOTHERED, SOURCES, START


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    """Results in which every field of every class occurs."""
    folder = tmp_path_factory.mktemp("samples")
    games, proofs, book = folder / "games.pgn", folder / "proofs.jsonl", folder / "reti.study"
    moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 Nf6 5. d3 d6"
    games.write_text(GAMES + f"{moves} 6. O-O a6 1-0\n\n{moves} 6. Qe2 h6 0-1\n\n" * 30)
    proof = keymove.solve(MORPHY, proof=True).proof
    proofs.write_text(proof + proof.replace("a1a6", "a1a5"))
    ending = folder / "ending.pgn"
    ending.write_text(f'[White "Schweda"]\n[FEN "{SCHWEDA}"]\n\n1. h4 *\n')
    tables = {"tables": folder / "tables"}
    return [
        keymove.solve(f"{MORPHY} id Morphy"),
        keymove.solve(START, nodes=100),
        *keymove.verify(proofs),
        keymove.problem(f"{MORPHY} id Morphy", mate=3),
        keymove.problem("k7/8/2K5/8/8/8/8/6QR w #2"),
        keymove.problem(LASKER, mate=7, nodes=30_000, threads=1),
        *keymove.mine([games, games], max_mate=2),
        keymove.mine_to_file(games, folder / "puzzles.csv", max_mate=1),
        keymove.analyse(SMOTHERED, depth=2, multipv=2, complexity=True),
        keymove.perft(START, 1),
        keymove.mobility(START),
        keymove.survey(games),
        keymove.explain(f"{MORPHY} id Morphy"),
        keymove.explain("5r1k/6pp/7N/3Q4/8/8/8/K7 w"),
        keymove.explain(LASKER, nodes=30_000, threads=1),
        keymove.tempo(SCHWEDA, nodes=2000),
        *keymove.find_tempo(ending, no_check=True),
        mind.search(f"{LASKER} id Lasker"),
        mind.look(f"{LASKER} id Lasker"),
        mind.recall(LASKER),
        mind.move(LASKER),
        mind.learn(games, folder / "own.net", chunks=1, rules=0, first_move=1),
        table.probe(ROOK),
        table.stats("KPK"),
        *table.build("KRK", **tables),
        *table.verify(**tables),
        study.grow(book, start=RETI, nodes=3000, no_tables=True),
        study.import_games(folder / "games.study", games),
        study.merge(book, folder / "games.study"),
    ]


def check(value, hint, seen):
    """Whether a value has the type, noting the fields that each class of result really has."""
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return any(check(value, one, seen) for one in inner)
    if origin is Literal:
        return value in inner
    if type(value) is not (origin or hint):
        return False
    if origin is list:
        return all(check(item, inner[0], seen) for item in value)
    if origin is dict:
        return all(check(k, inner[0], seen) and check(v, inner[1], seen) for k, v in value.items())
    if isinstance(value, Result):
        names = {name + "_" * keyword.iskeyword(name) for name in value.to_dict()}
        seen.setdefault(hint, set()).update(names)
        for name, field in get_type_hints(hint).items():
            assert check(getattr(value, name), field, seen), f"{hint.__name__}.{name}"
    return True


def subclasses(kind):
    for child in kind.__subclasses__():
        yield child
        yield from subclasses(child)


def test_the_declared_fields_are_the_real_ones(samples):
    seen = {}
    assert all(check(sample, type(sample), seen) for sample in samples)
    # These need Syzygy files or a damaged table, or differ from experiment to experiment.
    seen[table.Probe].add("note")
    seen[table.TableFile].update(["error", "rebuilt"])
    seen[mind.Findings] = set()
    kinds = [kind for kind in subclasses(Result) if kind.__module__ != Result.__module__]
    assert seen == {kind: set(get_type_hints(kind)) for kind in kinds}


def test_the_stub_matches_the_extension():
    Path("mypy.ini").write_text(f"[mypy]\nmypy_path = {SOURCES}\nfollow_imports = skip\n")
    words = [
        sys.executable,
        "-m",
        "mypy.stubtest",
        "--mypy-config-file=mypy.ini",
        "keymove._native",
    ]
    done = subprocess.run(words, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def test_results_survive_pickling(samples):
    for sample in samples:
        copy = pickle.loads(pickle.dumps(sample))
        assert (copy, hash(copy), repr(copy)) == (sample, hash(sample), repr(sample))
        assert copy._repr_html_() == sample._repr_html_()
    solution = keymove.solve(MORPHY, proof=True)
    assert pickle.loads(pickle.dumps(solution)).proof == solution.proof


def test_results_draw_themselves_and_keep_text_as_text(samples):
    for sample in samples:
        page = ElementTree.fromstring(sample._repr_html_())
        tags = {element.tag.rpartition("}")[2] for element in page.iter()}
        assert "script" not in tags
        assert ("svg" in tags) == hasattr(sample, "svg")
        assert str(sample) in "".join(page.itertext())
    assert any("<script>" in str(sample) for sample in samples)


def test_a_result_reads_well():
    solution = keymove.solve(SMOTHERED)
    assert str(solution) == "White mates in 1, proved shortest.\n1.Nf7#"
    assert repr(solution).startswith(f"Solution(fen='{SMOTHERED}', line=['g5f7'], id=None,")
    assert "no_mate_within" in dir(solution)
    solution.to_dict()["line"].clear()
    assert solution.line == ["g5f7"]
    with pytest.raises(AttributeError, match="mates"):
        _ = solution.mates
