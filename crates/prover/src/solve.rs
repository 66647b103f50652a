//! From a question to an answer.

use std::time::Duration;

use keymove_board::{Board, Move};

use crate::campaign::Campaign;
use crate::inquiry::Inquiry;
use crate::node::{Node, Outcome};
use crate::{Answer, Goal, Limits, MAX_MATE, Mate, NoMate, Question, Strategy};

/// The most time and nodes that laying out the variations may take.
const VARIATIONS_TIME: Duration = Duration::from_millis(100);
const VARIATIONS_NODES: u64 = 200_000;
/// The most moves stored in a strategy that is collected after the search. They fill 68 MB.
pub const MAX_LATE_STRATEGY: usize = 3_500_000;

/// A mate with all that is needed to show it.
struct Claim {
    /// Its bound is the mate's length.
    root: Node,
    line: Vec<Move>,
    strategy: Option<Strategy>,
    found_after: Duration,
}

pub struct Solver<'a> {
    inquiry: Inquiry<'a>,
    question: Question,
    /// The mover's and the opponent's, where the goal asks for them.
    campaigns: [Option<Campaign>; 2],
    claim: Option<Claim>,
}

impl<'a> Solver<'a> {
    pub fn new(inquiry: Inquiry<'a>, board: Board, question: Question) -> Solver<'a> {
        let (mates_within, is_mated_within) = match question.goal {
            Goal::Best => (Some(MAX_MATE), Some(MAX_MATE)),
            Goal::MatesWithin(moves) => (Some(moves).filter(|&moves| moves > 0), None),
            Goal::IsMatedWithin(moves) => (None, Some(moves)),
        };
        let campaign = |moves: Option<u16>, odd: u16| {
            let root = Node {
                board,
                plies: 2 * moves?.min(MAX_MATE) - odd,
                rules: question.rules,
            };
            Some(Campaign::new(root, question.goal != Goal::Best))
        };
        Solver {
            inquiry,
            question,
            campaigns: [campaign(mates_within, 1), campaign(is_mated_within, 0)],
            claim: None,
        }
    }

    /// `afterwards` sees the mate, and may grant further limits for collecting its strategy.
    pub fn solve(
        mut self,
        progress: &mut dyn FnMut(&Answer),
        afterwards: &mut dyn FnMut(&Answer) -> Option<Limits>,
    ) -> Answer {
        let whole_time = self.inquiry.budget.time;
        if self.question.variations {
            self.inquiry.budget.time -= VARIATIONS_TIME.min(whole_time / 32);
        }
        self.search(progress);
        self.inquiry.budget.time = whole_time;
        if let Some(root) = self.claim.as_ref().map(|claim| claim.root)
            && let Some(limits) = afterwards(&self.answer())
        {
            self.inquiry.budget.renew(&limits);
            self.add_strategy(root);
        }
        self.finish()
    }

    /// Reading the proof back may turn up a shorter mate, which then takes the claim's place.
    fn add_strategy(&mut self, root: Node) {
        if let Some(fuller) = substantiate(&mut self.inquiry, root, Some(MAX_LATE_STRATEGY))
            && let Some(claim) = &mut self.claim
        {
            if fuller.root.plies < root.plies
                && let Some(campaign) = &mut self.campaigns[side(&root)]
            {
                campaign.shorten(fuller.root.plies);
            }
            *claim = Claim {
                found_after: claim.found_after,
                ..fuller
            };
        }
    }

    fn search(&mut self, progress: &mut dyn FnMut(&Answer)) {
        const QUIET_NODES: u64 = 2_000;
        let mut reported_nodes = 0;
        while let Some(campaign) = next_campaign(&mut self.campaigns, self.claim.as_ref()) {
            if let Some(finding) = campaign.step(&mut self.inquiry)
                && let Outcome::Proved { plies } = finding.outcome
            {
                let root = campaign.root().within(plies);
                let room = self.question.strategy.then_some(usize::MAX);
                let Some(claim) = substantiate(&mut self.inquiry, root, room) else {
                    return;
                };
                campaign.shorten(claim.root.plies);
                self.claim = Some(claim);
                if !self.question.shortest && self.question.goal != Goal::Best {
                    return;
                }
            }
            if self.inquiry.budget.is_spent() {
                return;
            }
            if self.inquiry.budget.nodes > reported_nodes + QUIET_NODES {
                reported_nodes = self.inquiry.budget.nodes;
                progress(&self.answer());
            }
        }
    }

    fn finish(mut self) -> Answer {
        let mut variations = Vec::new();
        let is_shortest = self.is_shortest();
        if let Some(claim) = &mut self.claim {
            // The refutations of a shorter mate have shown which defences really last longest.
            if is_shortest
                && claim.line.len() > 3
                && claim.strategy.is_none()
                && let Some(mut line) = self.inquiry.reversed_line(&claim.root)
            {
                line.reverse();
                claim.line = line;
            }
            if self.question.variations {
                let budget = &mut self.inquiry.budget;
                budget.stop = None;
                budget.time = budget.time.min(budget.elapsed() + 10 * VARIATIONS_TIME);
                budget.node_limit = budget.node_limit.min(budget.nodes + VARIATIONS_NODES);
                variations = self.inquiry.variations(&claim.root, &claim.line);
            }
        }
        let mut answer = self.answer();
        if let (Some(mate), Some(claim)) = (&mut answer.mate, self.claim) {
            (mate.variations, mate.strategy) = (variations, claim.strategy);
        }
        answer
    }

    fn is_shortest(&self) -> bool {
        let winners = self
            .claim
            .as_ref()
            .and_then(|claim| self.campaigns[side(&claim.root)].as_ref());
        winners.is_some_and(Campaign::is_over)
    }

    /// What is established so far, without the variations and the strategy.
    fn answer(&self) -> Answer {
        let mut no_mate = self
            .campaigns
            .each_ref()
            .map(|side| side.as_ref().map_or(NoMate::Within(0), Campaign::no_mate));
        let mate = self.claim.as_ref().map(|claim| {
            no_mate[1 - side(&claim.root)] = NoMate::Ever;
            Mate {
                winner: claim.root.attacker(),
                moves: claim.root.plies.div_ceil(2),
                shortest: self.is_shortest(),
                line: export_line(claim.root.board, &claim.line),
                found_after: claim.found_after,
                variations: Vec::new(),
                strategy: None,
            }
        });
        let is_refuted = match self.question.goal {
            Goal::Best => no_mate == [NoMate::Ever; 2],
            _ => self.campaigns.iter().flatten().all(Campaign::is_over),
        };
        Answer {
            refuted: mate.is_none() && is_refuted,
            mate,
            no_mate_by_mover: no_mate[0],
            no_mate_by_opponent: no_mate[1],
            nodes: self.inquiry.budget.nodes,
            elapsed: self.inquiry.budget.elapsed(),
        }
    }
}

/// The index of the campaign that a root belongs to.
fn side(root: &Node) -> usize {
    usize::from(!root.is_attack())
}

fn next_campaign<'a>(
    campaigns: &'a mut [Option<Campaign>; 2],
    claim: Option<&Claim>,
) -> Option<&'a mut Campaign> {
    let may_win =
        |campaign: &Campaign| claim.is_none_or(|claim| side(&claim.root) == side(campaign.root()));
    let open = campaigns
        .iter_mut()
        .flatten()
        .filter(|campaign| !campaign.is_over() && may_win(campaign));
    open.min_by(|a, b| a.reluctance().total_cmp(&b.reluctance()))
}

/// Reads back what a claim needs while the table still holds it, and a strategy if it is given room.
fn substantiate(inquiry: &mut Inquiry, root: Node, room: Option<usize>) -> Option<Claim> {
    let mut line = inquiry.reversed_line(&root)?;
    line.reverse();
    let root = root.within(line.len() as u16);
    let strategy = match room {
        Some(max_choices) => Some(Strategy::collect(inquiry, root, max_choices)?),
        None => None,
    };
    Some(Claim {
        root,
        line,
        strategy,
        found_after: inquiry.budget.elapsed(),
    })
}

pub(crate) fn export_line(mut board: Board, line: &[Move]) -> Vec<shakmaty::Move> {
    let export = |&mv| {
        let exported = board.export_move(mv);
        board = board.play(mv);
        exported
    };
    line.iter().map(export).collect()
}
