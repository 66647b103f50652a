//! A sum of regression trees, in four bytes a node.

/// The file starts with this and the number of features, then holds its trees one after another.
const VERSION: u16 = 1;
/// A node's first two bytes hold the feature above this many bits, and the left branch's size in them.
const SIZE_BITS: u32 = 7;
/// A leaf's value counts this many parts to a rating point.
const PARTS: f64 = 16.0;

/// A regression tree, as a learner hands it over.
#[derive(Clone, Debug)]
pub enum Tree {
    /// Adds so many rating points.
    Leaf(f64),
    /// Goes to the first branch if a feature is below a threshold, and otherwise to the second.
    Split(usize, i16, Box<[Tree; 2]>),
}

/// Trees whose leaves add up to a rating.
#[derive(Clone, Debug)]
pub struct Forest {
    /// Each tree in preorder: a leaf has a left branch of size 0.
    nodes: Vec<(u16, i16)>,
    roots: Vec<usize>,
    features: u16,
}

impl Forest {
    /// The most leaves of one tree.
    pub const MAX_LEAVES: usize = 1 << (SIZE_BITS - 1);

    /// None if there are too many features, or leaves in a tree, or a leaf is beyond 2,000 points.
    pub fn new(features: usize, trees: &[Tree]) -> Option<Forest> {
        let mut nodes = Vec::new();
        trees
            .iter()
            .try_for_each(|tree| flatten(tree, &mut nodes))?;
        Forest::of_nodes(features.try_into().ok()?, nodes)
    }

    /// None unless these are bytes that [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Option<Forest> {
        let read =
            |&[a, b, c, d]: &[u8; 4]| (u16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
        let mut words = bytes.as_chunks().0.iter().map(read);
        let (_, features) = words.next().filter(|header| header.0 == VERSION)?;
        Forest::of_nodes(features as u16, words.collect())
    }

    /// The forest as it ships.
    pub fn to_bytes(&self) -> Vec<u8> {
        let words = [(VERSION, self.features as i16)]
            .into_iter()
            .chain(self.nodes.iter().copied());
        words
            .flat_map(|(test, value)| [test.to_le_bytes(), value.to_le_bytes()])
            .flatten()
            .collect()
    }

    fn of_nodes(features: u16, nodes: Vec<(u16, i16)>) -> Option<Forest> {
        let (mut roots, mut awaited) = (Vec::new(), 0);
        for (index, &(test, _)) in nodes.iter().enumerate() {
            if awaited == 0 {
                roots.push(index);
                awaited = 1;
            }
            awaited += if test == 0 { -1 } else { 1 };
        }
        (awaited == 0).then_some(Forest {
            nodes,
            roots,
            features,
        })
    }

    /// None if the forest was fitted to another number of features.
    pub fn predict(&self, features: &[i16]) -> Option<f64> {
        let leaf = |&root: &usize| {
            let mut index = root;
            loop {
                let (test, value) = *self.nodes.get(index)?;
                if test == 0 {
                    return Some(i32::from(value));
                }
                let goes_right = *features.get(usize::from(test >> SIZE_BITS))? >= value;
                index += 1 + usize::from(goes_right) * usize::from(test % (1 << SIZE_BITS));
            }
        };
        let parts: i32 = self.roots.iter().map(leaf).sum::<Option<_>>()?;
        (features.len() == usize::from(self.features)).then_some(f64::from(parts) / PARTS)
    }
}

fn flatten(tree: &Tree, nodes: &mut Vec<(u16, i16)>) -> Option<()> {
    match tree {
        Tree::Leaf(points) => nodes.push((0, i16::try_from((points * PARTS).round() as i32).ok()?)),
        Tree::Split(feature, threshold, branches) => {
            let index = nodes.len();
            nodes.push((0, *threshold));
            flatten(&branches[0], nodes)?;
            let size = Some(nodes.len() - index - 1).filter(|size| size >> SIZE_BITS == 0)?;
            nodes[index].0 = u16::try_from(feature << SIZE_BITS | size).ok()?;
            flatten(&branches[1], nodes)?;
        }
    }
    Some(())
}
