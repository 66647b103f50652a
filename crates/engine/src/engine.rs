//! The engine's memory, its threads, and the loop that deepens a search.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use keymove_board::Move;
use keymove_prover::{OutOfMemory, TableSources};
use shakmaty::Position;

use crate::endings::{Endings, Fetching};
use crate::eval::Evaluator;
use crate::mates::{Consultant, Mates};
use crate::score::{CLOCK_LIMIT, DECISIVE, LONGEST_MATE, MATE, WON_CENTIPAWNS};
use crate::search::{Memory, RootMove, Searcher, Shared};
use crate::table::Table;
use crate::timing::Timer;
use crate::{Game, Limits, Line, MAX_DEPTH, Report, Request, Score};

/// The prover's table gets one part in this many of the memory.
const PROVER_PARTS: usize = 4;
/// The depth at which a move is chosen once the prover has found no mate of the length asked.
const DEPTH_WITHOUT_MATE: u32 = 10;

/// Searches positions one after another, and learns from each until it is cleared.
///
/// Call it from a thread with a stack of 16 MB, which the prover may need.
pub struct Engine {
    table: Table,
    memories: Vec<Memory>,
    consultant: Consultant,
    sources: TableSources,
}

impl Engine {
    /// An engine whose hash tables take this much memory, which is touched only as needed.
    pub fn new(megabytes: usize) -> Result<Engine, OutOfMemory> {
        let for_prover = megabytes / PROVER_PARTS;
        Ok(Engine {
            table: Table::new(megabytes - for_prover).ok_or(OutOfMemory { megabytes })?,
            memories: vec![Memory::default()],
            consultant: Consultant::new(for_prover.max(1)),
            sources: TableSources::default(),
        })
    }

    /// Takes the search's memory now, in huge pages where there are any, so that no clock pays for it.
    pub fn claim_memory(&mut self) {
        self.table.claim_memory();
    }

    /// Uses these endgame tables from now on.
    pub fn set_tables(&mut self, sources: TableSources) {
        self.sources = sources;
        self.clear();
    }

    /// Forgets all earlier searches, in a time that does not depend on the table's size.
    pub fn clear(&mut self) {
        self.clear_for(&Limits::default());
    }

    /// [`Engine::clear`], before one search. A short one is quicker in a small part of the table.
    pub fn clear_for(&mut self, limits: &Limits) {
        self.table.clear_for(limits.generous_nodes());
        self.memories.iter_mut().for_each(Memory::clear);
    }

    /// Searches until a limit is reached or the answer is certain.
    pub fn search(&mut self, game: &Game, request: &Request, limits: &Limits) -> Report {
        self.search_with_progress(game, request, limits, &mut |_| {})
    }

    /// [`Engine::search`], reporting after each iteration but the last.
    pub fn search_with_progress(
        &mut self,
        game: &Game,
        request: &Request,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report),
    ) -> Report {
        let (timer, root) = (Timer::start(limits), game.board());
        let mut moves = root.moves().to_vec();
        if moves.is_empty() {
            let score = if root.in_check() {
                Score::Mate(0)
            } else {
                Score::Centipawns(0)
            };
            return Report {
                lines: vec![Line {
                    score,
                    moves: Vec::new(),
                }],
                ..Report::default()
            };
        }
        let is_asked = |mv: &Move| request.moves.contains(&root.export_move(*mv));
        if moves.iter().any(is_asked) {
            moves.retain(is_asked);
        }
        moves.sort_by_key(|&mv| Reverse(root.gain(mv)));
        self.table.begin_search();
        self.memories
            .resize_with(request.threads.max(1), Memory::default);
        let shared = Shared {
            table: &self.table,
            request,
            limits,
            timer,
            fetching: Fetching::new(&self.sources, request, limits, &timer),
            root,
            seen_twice: game.seen_twice(),
            evaluator: Evaluator::new(request.mobility, &root),
            nodes: 0.into(),
            table_hits: 0.into(),
            is_over: false.into(),
        };
        let by_syzygy = (request.lines <= 1).then(|| {
            shared
                .fetching
                .keep_best_by_syzygy(game.position(), &mut moves)
        });
        let (shared, moves) = (&shared, &moves[..]);
        let (own, others) = self.memories.split_first_mut().expect("there is a thread");
        let mut leader = Leader {
            shared,
            searcher: Searcher::new(shared, own, moves),
            mates: self.consultant.attend(&self.sources, shared, game, moves),
            wanted: request.lines.clamp(1, moves.len()),
            verdict: by_syzygy.flatten().filter(|_| shared.seen_twice.is_empty()),
            report: Report::default(),
        };
        match limits.mate {
            Some(length) => leader.mates.solve(length),
            None => leader.mates.glance(),
        }
        thread::scope(|scope| {
            for memory in others {
                // If the system refuses a thread, the others do the work.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, move || assist(shared, memory, moves));
            }
            leader.deepen(progress);
            shared.is_over.store(true, Relaxed);
        });
        leader.update_counts();
        if game.position().halfmoves() >= CLOCK_LIMIT as u32 {
            leader
                .report
                .lines
                .iter_mut()
                .for_each(|line| line.score = Score::Centipawns(0));
        }
        leader.report
    }
}

/// Searches the same position as the leader, to fill the table for it.
fn assist(shared: &Shared, memory: &mut Memory, moves: &[Move]) {
    let mut searcher = Searcher::new(shared, memory, moves);
    for depth in 1..=MAX_DEPTH {
        searcher.iterate(depth, shared.request.lines.clamp(1, moves.len()));
    }
    searcher.poll();
}

/// The thread that decides when to stop and whose lines are reported.
struct Leader<'a> {
    shared: &'a Shared<'a>,
    searcher: Searcher<'a>,
    mates: Mates<'a>,
    wanted: usize,
    /// The root's centipawns by the Syzygy files, which overrule an estimate.
    verdict: Option<i32>,
    report: Report,
}

impl Leader<'_> {
    fn deepen(&mut self, progress: &mut dyn FnMut(&Report)) {
        let Shared { limits, timer, .. } = *self.shared;
        let last_depth = match (limits.depth, limits.mate) {
            (_, Some(_)) if self.mates.found.is_some() && self.wanted == 1 => 1,
            (None, Some(_)) => DEPTH_WITHOUT_MATE,
            (depth, _) => depth.unwrap_or(MAX_DEPTH).clamp(1, MAX_DEPTH),
        };
        let mut stability = 0;
        for depth in 1..=last_depth {
            let favourite = self.searcher.root_moves[0].mv;
            self.searcher.iterate(depth, self.wanted);
            let is_finished = !self.searcher.is_stopped;
            self.searcher.poll();
            if is_finished {
                self.report.depth = depth;
            }
            // Half an iteration can improve on one line, but would mix depths among several. And
            // if its best move loses, one that it has not reached may hold.
            let leader = &mut self.searcher.root_moves[0];
            let is_unproved_loss = !is_finished && leader.value <= -DECISIVE;
            if is_unproved_loss {
                leader.line.clear();
            }
            if is_finished || depth == 1 || self.wanted == 1 && !is_unproved_loss {
                self.collect_lines();
            }
            if self.searcher.is_stopped || depth == last_depth || self.is_settled() {
                break;
            }
            let leader = &self.searcher.root_moves[0];
            stability = if leader.mv == favourite {
                stability + 1
            } else {
                0
            };
            if timer.has_thought_enough(stability, leader.nodes as f64 / self.searcher.nodes as f64)
            {
                break;
            }
            self.mates.consider(self.report.best().score);
            self.merge_mate();
            self.searcher.poll();
            if self.searcher.is_stopped || self.mates.is_final && self.wanted == 1 {
                break;
            }
            self.update_counts();
            progress(&self.report);
        }
    }

    /// Whether more search can change nothing that matters.
    fn is_settled(&mut self) -> bool {
        let (root, count) = (self.shared.root, self.searcher.root_moves.len());
        let is_in_tables = |index: usize| {
            let next = root.play(self.searcher.root_moves[index].mv);
            self.searcher
                .look_up(&next, 1, 0)
                .is_some_and(|value| value == 0 || value.abs() >= LONGEST_MATE)
        };
        self.wanted == 1 && self.report.best().score == Score::Mate(1)
            || count == 1 && self.shared.limits.clock.is_some()
            || (0..count).all(is_in_tables)
    }

    fn collect_lines(&mut self) {
        let searched = self.searcher.root_moves[..self.wanted].iter();
        let lines =
            searched.map(|root_move| spell_out(self.shared, self.searcher.endings, root_move));
        self.report.lines = lines.collect();
        self.report.lines.sort_by_key(|line| Reverse(line.score));
        if let (Some(verdict), Score::Centipawns(estimate)) =
            (self.verdict, &mut self.report.lines[0].score)
        {
            *estimate = verdict;
        }
        self.mates.offer(self.report.best().clone());
        self.merge_mate();
    }

    /// Puts the shortest mate known in its place among the lines.
    fn merge_mate(&mut self) {
        let (Some(mate), lines) = (&self.mates.found, &mut self.report.lines) else {
            return;
        };
        if mate.score.value() < 0 {
            // Every move loses, so the lines that do not show it yet are lost too.
            for line in lines
                .iter_mut()
                .filter(|line| matches!(line.score, Score::Centipawns(_)))
            {
                line.score = Score::Centipawns(-WON_CENTIPAWNS);
            }
            if self.wanted > 1 {
                return lines.sort_by_key(|line| Reverse(line.score));
            }
        }
        lines.retain(|line| line.moves[0] != mate.moves[0]);
        lines.insert(0, mate.clone());
        lines.truncate(self.wanted);
    }

    fn update_counts(&mut self) {
        self.report.selective_depth = self.searcher.deepest_ply as u32;
        self.report.nodes = self.shared.nodes.load(Relaxed);
        self.report.table_hits = self.shared.table_hits.load(Relaxed);
        self.report.elapsed = self.shared.timer.started.elapsed();
    }
}

/// A root move's line. A mate is followed through the tables, and is claimed only if the line
/// then ends in checkmate at the right length.
fn spell_out(shared: &Shared, endings: &Endings, root_move: &RootMove) -> Line {
    let mut board = shared.root;
    if root_move.line.is_empty() {
        let score = Score::Centipawns(-shared.evaluator.evaluate(&board.play(root_move.mv)));
        return Line {
            score,
            moves: vec![board.export_move(root_move.mv)],
        };
    }
    let mut value = root_move.value;
    let mate_plies = (value.abs() >= LONGEST_MATE).then(|| (MATE - value.abs()) as usize);
    let mut moves = Vec::new();
    while let Some(mv) = root_move.line.get(moves.len()).copied().or_else(|| {
        mate_plies.filter(|&plies| moves.len() < plies)?;
        endings.best_move(&board)
    }) {
        moves.push(board.export_move(mv));
        board = board.play(mv);
    }
    if mate_plies.is_some_and(|plies| plies != moves.len() || !board.is_checkmate()) {
        value = value.signum() * WON_CENTIPAWNS;
    }
    Line {
        score: Score::from_value(value),
        moves,
    }
}
