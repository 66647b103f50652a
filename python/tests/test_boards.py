"""Boards of python-chess."""

import io
import random

import chess
import chess.pgn
import chess.variant
import pytest

import keymove
from support import GAMES, MORPHY, SMOTHERED, script


@pytest.mark.parametrize("chess960", [False, True])
def test_random_boards_have_the_moves_that_python_chess_finds(chess960):
    dice = random.Random(1)

    def boards():
        for _ in range(20):
            board = (
                chess.Board.from_chess960_pos(dice.randrange(960)) if chess960 else chess.Board()
            )
            while len(board.move_stack) < 60 and (moves := list(board.legal_moves)):
                fen = board.shredder_fen() if chess960 else board.fen()
                expected.append((fen, {move.uci() for move in moves}))
                # The same board is changed after it is given.
                yield board
                board.push(dice.choice(moves))

    expected = []
    found = [(count.fen, set(count.moves)) for count in keymove.perft_many(boards(), 1)]
    assert found == expected


def test_the_chess960_flag_decides_how_castling_is_written():
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert "e1g1" in keymove.perft(chess.Board(fen), 1).moves
    assert "e1h1" in keymove.perft(chess.Board(fen, chess960=True), 1).moves


def test_the_clock_counts():
    board = chess.Board(MORPHY)
    assert keymove.solve(board, mate=2).result == "mate"
    board.halfmove_clock = 99
    assert keymove.solve(board, mate=2).result == "no_mate"


@pytest.mark.parametrize("chess960", [False, True])
def test_the_engine_knows_of_repetitions(chess960):
    board = chess.Board("4k1n1/8/8/8/8/8/PPPP4/QR2K2R w K - 0 1", chess960=chess960)
    for move in ["O-O", "Ke7", "Kh1", "Ke8", "Kg1", "Ke7", "Kh1", "Ke8", "Kg1"]:
        board.push_san(move)
    options = {"depth": 2, "threads": 1}
    assert keymove.analyse(board.fen(), **options).score.cp < -500
    analysis = keymove.analyse(board, **options)
    assert (analysis.best, analysis.score.cp) == ("e8e7", 0)


def test_a_history_that_does_not_lead_to_the_board_is_left_out():
    board = chess.Board()
    board.push(chess.Move.from_uci("e2e5"))
    board.push(chess.Move.null())
    assert keymove.analyse(board, depth=1).fen == board.fen()


def test_other_games_and_impossible_boards_are_refused():
    with pytest.raises(ValueError, match="variant 'atomic' is not supported"):
        keymove.solve(chess.variant.AtomicBoard())
    with pytest.raises(ValueError, match="has no king"):
        keymove.solve(chess.Board.empty())


def test_a_game_is_mined():
    [puzzle] = keymove.mine_game(chess.pgn.read_game(io.StringIO(GAMES)))
    assert (puzzle.white, puzzle.san) == ("Legal, Kermur", "6.Bxf7+ Ke7 7.Nd5#")


def test_no_other_package_is_needed():
    code = """
        sys.modules.update(chess=None, distributed=None, dask=None)
        print(keymove.solve(SMOTHERED).key)
        try:
            keymove.cluster.mine("games.pgn", "puzzles.csv")
        except ImportError as error:
            print(error)
    """
    key = keymove.solve(SMOTHERED).key
    assert script(code) == f"{key}\na cluster needs Dask: install keymove[cluster]\n"
