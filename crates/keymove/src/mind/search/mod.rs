//! A model's search for mate, with the prover's word on what it claims.

mod json;
mod settings;
mod svg;
mod text;

use keymove_board::Board;
use keymove_formats::{play, san};
use keymove_mind::search::{Node, Parameters, Tree, Value, explore};
use shakmaty::{Chess, Move, Position};

pub use settings::{Settings, SettingsError};

use crate::{Goal, Limits, Request, Rules, Solver, Verdict};

/// The prover's allowance for one claim. A mate that a model can find needs far less.
const CONFIRMATION_NODES: u64 = 5_000_000;

/// The result of [`search`]. It serialises to the object that `mind search --json` prints.
#[derive(Clone, Debug)]
pub struct Search {
    /// The position.
    pub position: Chess,
    /// A name for it.
    pub id: Option<String>,
    /// The model.
    pub parameters: Parameters,
    /// What the model considered and found.
    pub tree: Tree,
    /// Whether the prover finds that the key mates within the depth claimed. None if nothing is
    /// claimed, or the prover could not tell.
    pub confirmed: Option<bool>,
}

/// Has a model look for a mate by the side to move, and the prover check any that it claims.
///
/// ```
/// use keymove::{Solver, formats::parse_position, mind::{Model, Parameters, search}};
///
/// let position = parse_position("r1b2qrk/pp3p1p/4pPpQ/8/8/5N2/P4PPP/3R2KR w")?;
/// let found = search(&position, &Parameters::of(Model::Mater2), &mut Solver::new(16)?);
/// assert_eq!(found.confirmed, Some(true));
/// assert_eq!(serde_json::to_value(&found)?["key"], "f3g5");
/// # Ok::<_, Box<dyn std::error::Error>>(())
/// ```
pub fn search(position: &Chess, parameters: &Parameters, solver: &mut Solver) -> Search {
    let mut search = Search {
        position: position.clone(),
        id: None,
        parameters: *parameters,
        tree: explore(&Board::from(position), parameters),
        confirmed: None,
    };
    if let Some((key, depth)) = search.key().zip(search.tree.depth()) {
        search.confirmed = confirm(position, key, depth, solver);
    }
    search
}

fn confirm(position: &Chess, key: Move, depth: usize, solver: &mut Solver) -> Option<bool> {
    let mut after = position.clone();
    after.play_unchecked(key);
    let request = Request {
        goal: Goal::IsMatedWithin(depth as u16 - 1),
        rules: Rules::Problem,
        ..Request::default()
    };
    let limits = Limits {
        nodes: Some(CONFIRMATION_NODES),
        ..Limits::default()
    };
    match solver.solve(&after, &request, &limits).verdict() {
        Verdict::Unknown => None,
        verdict => Some(verdict == Verdict::Mated),
    }
}

impl Search {
    /// The first move of the mate that the model found.
    pub fn key(&self) -> Option<Move> {
        Some(
            self.tree.nodes()[Tree::START]
                .board
                .export_move(self.tree.key()?),
        )
    }

    /// E/V, V/D and E/D, if a mate was found.
    pub fn ratios(&self) -> Option<[f64; 3]> {
        let tree = &self.tree;
        let [d, e, v] =
            [tree.depth()?, tree.exploration(), tree.verification()?].map(|it| it as f64);
        Some([e / v, v / d, e / d])
    }

    /// The first moves whose value is 0, which the paper keeps as "possible".
    fn possible(&self) -> Vec<usize> {
        let mut moves = self.tree.children(Tree::START);
        moves.retain(|&node| self.tree.nodes()[node].value == Some(Value::Gain));
        moves
    }

    fn move_to(&self, node: &Node) -> Option<Move> {
        Some(self.tree.nodes()[node.parent].board.export_move(node.mv?))
    }

    /// The SAN of the move to each node.
    fn names(&self) -> Vec<String> {
        let mut positions = vec![self.position.clone()];
        let mut names = vec![String::new()];
        for node in &self.tree.nodes()[1..] {
            let (mut position, mv) = (positions[node.parent].clone(), self.move_to(node));
            names.push(mv.map_or("pass".into(), |mv| san(&position, mv)));
            play(&mut position, mv);
            positions.push(position);
        }
        names
    }

    /// The number of the move at a ply from 1: `12.`, `12...`, or nothing for Black's in mid-line.
    fn number(&self, ply: usize, starts_a_line: bool) -> String {
        let halves = ply - 1 + usize::from(self.position.turn().is_black());
        let number = self.position.fullmoves().get() as usize + halves / 2;
        match (halves % 2, starts_a_line) {
            (0, _) => format!("{number}."),
            (_, true) => format!("{number}..."),
            (_, false) => String::new(),
        }
    }

    /// A node's children in the verification tree, or in the exploration tree.
    fn branches(&self, node: usize, only_verifying: bool) -> Vec<usize> {
        let mut children = self.tree.children(node);
        children.retain(|&child| !only_verifying || self.tree.nodes()[child].verifies);
        children
    }
}

/// `+`, `0`, `-`, or `?` for no value.
fn sign(node: &Node) -> &'static str {
    node.value.map_or("?", Value::sign)
}
