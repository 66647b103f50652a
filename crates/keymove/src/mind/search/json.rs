//! A search as JSON. The tree is a flat list, so that no depth troubles a parser.

use keymove_formats::fen;
use keymove_mind::search::{End, Step, Strategy, Tree, Value};
use serde::{Serialize, Serializer};
use shakmaty::{Move, Position, uci::UciMove};

use super::Search;

#[derive(Serialize)]
struct Fields<'a> {
    fen: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    model: &'static str,
    found: bool,
    confirmed: Option<bool>,
    end: &'static str,
    key: Option<UciMove>,
    possible: Vec<Option<UciMove>>,
    depth: Option<usize>,
    exploration: usize,
    verification: Option<usize>,
    e_per_v: Option<f64>,
    v_per_d: Option<f64>,
    e_per_d: Option<f64>,
    memory: usize,
    parameters: Parameters,
    tree: Vec<Node<'a>>,
}

#[derive(Serialize)]
struct Parameters {
    criteria: Option<String>,
    threats: bool,
    sector: u32,
    replies: usize,
    defence: &'static str,
    depth: usize,
    nodes: usize,
    seed: u64,
}

#[derive(Serialize)]
struct Node<'a> {
    parent: Option<usize>,
    #[serde(rename = "move")]
    mv: Option<UciMove>,
    san: &'a str,
    kind: &'static str,
    replies: Option<usize>,
    value: Option<&'static str>,
    verifies: bool,
}

impl Serialize for Search {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (tree, given, names) = (&self.tree, &self.parameters, self.names());
        let uci = |mv: Option<Move>| mv.map(|mv| mv.to_uci(self.position.castles().mode()));
        let nodes = tree.nodes().iter().zip(&names).filter_map(|(node, san)| {
            let (kind, replies) = match node.step {
                Step::Start => return None,
                Step::Check { replies } => ("check", Some(replies)),
                Step::Threat { replies } => ("threat", Some(replies)),
                Step::Reply => ("reply", None),
                Step::Pass => ("pass", None),
            };
            Some(Node {
                parent: (node.parent != Tree::START).then(|| node.parent - 1),
                mv: uci(self.move_to(node)),
                san,
                kind,
                replies,
                value: node.value.map(Value::sign),
                verifies: node.verifies,
            })
        });
        let possible = self.possible().into_iter();
        let [e_per_v, v_per_d, e_per_d] = self.ratios().map_or([None; 3], |all| all.map(Some));
        let fields = Fields {
            fen: fen(&self.position),
            id: self.id.as_deref(),
            model: given.model().name(),
            found: tree.found(),
            confirmed: self.confirmed,
            end: match tree.end() {
                End::Found => "found",
                End::Exhausted => "exhausted",
                End::Limit => "limit",
            },
            key: uci(self.key()),
            possible: possible
                .map(|node| uci(self.move_to(&tree.nodes()[node])))
                .collect(),
            depth: tree.depth(),
            exploration: tree.exploration(),
            verification: tree.verification(),
            e_per_v,
            v_per_d,
            e_per_d,
            memory: tree.memory(),
            parameters: Parameters {
                criteria: match given.strategy {
                    Strategy::DepthFirst(order) => Some(order.to_string()),
                    Strategy::BestFirst => None,
                },
                threats: given.threats,
                sector: given.sector,
                replies: given.replies,
                defence: given.defence.name(),
                depth: given.depth,
                nodes: given.nodes,
                seed: given.seed,
            },
            tree: nodes.collect(),
        };
        fields.serialize(serializer)
    }
}
