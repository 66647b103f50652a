//! The selective searches for mate: Simon and Simon's program of 1962, MATER I and MATER II.
//!
//! The attacker tries only forcing moves that leave few replies, and the defender tries every
//! reply. A mate that is found is therefore sound, and a mate that is not found may still be there.
//!
//! ```
//! use keymove_board::Board;
//! use keymove_mind::search::{Model, Parameters, explore};
//! use shakmaty::{CastlingMode, Chess, fen::Fen};
//!
//! let fen: Fen = "r1bk2nr/p2p1pNp/n2B4/1p1NP2P/6P1/3P1Q2/P1P1K3/q5b1 w - -".parse()?;
//! let immortal: Chess = fen.into_position(CastlingMode::Standard)?;
//! let tree = explore(&Board::from(&immortal), &Parameters::of(Model::Mater1));
//! assert_eq!((tree.depth(), tree.verification()), (Some(2), Some(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best_first;
mod criteria;
mod depth_first;
mod parameters;
mod tree;
mod tries;

use keymove_board::Board;

pub use criteria::{BadOrder, Criterion, Order};
pub use parameters::{Defence, MAX_DEPTH, MAX_NODES, Model, Parameters, Strategy, UnknownName};
pub use tree::{End, Node, Step, Tree, Value};

/// Looks for a mate by the side to move. The fifty-move rule is ignored.
pub fn explore(board: &Board, parameters: &Parameters) -> Tree {
    let parameters = &Parameters {
        depth: parameters.depth.min(MAX_DEPTH),
        nodes: parameters.nodes.min(MAX_NODES),
        ..*parameters
    };
    let mut tree = Tree::new(*board, parameters.nodes);
    // A tree that is full keeps its root open, which is all that there is to report.
    let (Ok(()) | Err(tree::Full)) = match parameters.strategy {
        Strategy::DepthFirst(order) => depth_first::search(&mut tree, parameters, order),
        Strategy::BestFirst => best_first::search(&mut tree, parameters),
    };
    tree.mark_verification();
    tree
}
