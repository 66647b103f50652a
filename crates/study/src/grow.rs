//! Growing: threads take the most critical position in turn, search it, and commit the result.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use foldhash::HashSet;

use crate::analyst::{Analyst, Curfew};
use crate::error::{Error, Result};
use crate::file::LOCK_PATIENCE;
use crate::graph::Graph;
use crate::node::Id;
use crate::task::{Findings, Task};
use crate::{Effort, Growth, Place, Study};

/// What the prover may need.
const STACK_BYTES: usize = 16 << 20;
/// However short the time, another process gets this long to finish its commit.
const LEAST_LOCK_PATIENCE: Duration = Duration::from_secs(2);

/// The prover gets turns at the focus while one side leads there by this many centipawns.
const LEAD: i32 = 300;
/// Its first turn is of this size. Each later one is this many times larger, and comes when the
/// call has searched that many times its size.
const FIRST_PROVER_NODES: u64 = 2_000;
const PROVER_GROWTH: u64 = 4;

/// What the threads share.
struct Desk<'a> {
    graph: &'a mut Graph,
    plan: Plan,
    failure: Option<Error>,
}

struct Plan {
    focus: Id,
    leaf_nodes: u64,
    most_nodes: u64,
    prover_nodes: u64,
    /// A search may cost this many times its nodes.
    cost_factor: u64,
    /// Nodes that are neither spent nor reserved.
    nodes_left: u64,
    taken: HashSet<Id>,
    growth: Growth,
}

impl Study {
    /// Works on the value of a place, which is added if it is new, until a limit is reached or the
    /// value is exact. Each result is committed before `progress` hears of it.
    pub fn grow(
        &mut self,
        place: &Place,
        effort: &Effort,
        progress: &(dyn Fn(&Growth) + Sync),
    ) -> Result<Growth> {
        let deadline = effort
            .time
            .and_then(|time| Instant::now().checked_add(time));
        let patience = effort.time.map_or(LOCK_PATIENCE, |time| {
            time.clamp(LEAST_LOCK_PATIENCE, LOCK_PATIENCE)
        });
        self.graph.db.busy_timeout(patience)?;
        let growth = self.grow_until(place, Curfew { effort, deadline }, progress);
        self.graph.db.busy_timeout(LOCK_PATIENCE)?;
        growth
    }

    fn grow_until(
        &mut self,
        place: &Place,
        curfew: Curfew,
        progress: &(dyn Fn(&Growth) + Sync),
    ) -> Result<Growth> {
        let effort = curfew.effort;
        let budget = effort.nodes.unwrap_or(u64::MAX);
        let plan = self.graph.write(|graph| {
            let focus = place.store(graph)?;
            let nodes = graph.glance_at_changes(budget / 2)?;
            let (leaf_nodes, most_nodes) = effort.search_sizes(graph.nodes_searched()?);
            Ok(Plan {
                focus,
                leaf_nodes,
                most_nodes,
                prover_nodes: FIRST_PROVER_NODES,
                // An external engine overshoots a little, and its mates have to be proved.
                cost_factor: if effort.engine.is_some() { 3 } else { 1 },
                nodes_left: budget.saturating_sub(nodes),
                taken: HashSet::default(),
                growth: Growth {
                    nodes,
                    positions: graph.positions()?,
                    ..Growth::default()
                },
            })
        })?;
        let desk = Mutex::new(Desk {
            graph: &mut self.graph,
            plan,
            failure: None,
        });
        let news = Condvar::new();
        let shift = || {
            if let Err(error) = work(&desk, &news, curfew, progress) {
                lock(&desk).failure.get_or_insert(error);
            }
            news.notify_all();
        };
        thread::scope(|scope| {
            let spawn = || {
                thread::Builder::new()
                    .stack_size(STACK_BYTES)
                    .spawn_scoped(scope, shift)
            };
            spawn()?;
            // If the system refuses a further thread, the others do the work.
            (1..effort.threads).for_each(|_| drop(spawn()));
            Ok::<_, Error>(())
        })?;
        let desk = desk.into_inner().unwrap_or_else(PoisonError::into_inner);
        desk.failure.map_or(Ok(desk.plan.growth), Err)
    }
}

fn lock<'a, 'b>(desk: &'a Mutex<Desk<'b>>) -> MutexGuard<'a, Desk<'b>> {
    desk.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One thread's work. A result is committed together with the choice of the next task.
fn work(
    desk: &Mutex<Desk>,
    news: &Condvar,
    curfew: Curfew,
    progress: &dyn Fn(&Growth),
) -> Result<()> {
    let mut analyst = Analyst::new(curfew)?;
    let mut done: Option<(Task, Option<Findings>, Duration)> = None;
    let mut held = lock(desk);
    loop {
        let Desk {
            graph,
            plan,
            failure,
        } = &mut *held;
        let (has_news, must_end) = (done.is_some(), failure.is_some() || curfew.has_come());
        let task = graph.write(|graph| {
            if let Some((task, findings, time)) = done.take() {
                let nodes = std::mem::take(&mut analyst.nodes);
                plan.release(&task, nodes, time);
                graph.count_work(nodes)?;
                findings.map_or(Ok(()), |findings| task.record(graph, findings))?;
            }
            plan.growth.positions = graph.positions()?;
            if must_end {
                Ok(None)
            } else {
                plan.next_task(graph)
            }
        })?;
        if has_news {
            progress(&plan.growth);
            news.notify_all();
        }
        match task {
            Some(task) => {
                drop(held);
                let started = Instant::now();
                let findings = task.search(&mut analyst)?;
                done = Some((task, findings, started.elapsed()));
                held = lock(desk);
            }
            None if must_end || plan.taken.is_empty() => return Ok(()),
            // Another thread's result may give this one something to do.
            None => held = news.wait(held).unwrap_or_else(PoisonError::into_inner),
        }
    }
}

impl Plan {
    fn release(&mut self, task: &Task, nodes: u64, time: Duration) {
        self.taken.remove(&task.id);
        self.nodes_left = self
            .nodes_left
            .saturating_add(self.cost_factor * task.nodes())
            .saturating_sub(nodes);
        self.growth.nodes += nodes;
        self.growth.searching += time;
    }

    fn next_task(&mut self, graph: &mut Graph) -> Result<Option<Task>> {
        // Only a call that could otherwise do nothing makes smaller searches.
        let affordable = self.nodes_left / self.cost_factor;
        let leaf_nodes = self.leaf_nodes.min(affordable / 2);
        let is_first = self.growth.searching.is_zero() && self.taken.is_empty();
        if leaf_nodes == 0 || leaf_nodes < self.leaf_nodes && !is_first {
            return Ok(None);
        }
        let task = self.choose(graph, leaf_nodes, affordable.min(self.most_nodes))?;
        match &task {
            Some(task) => {
                self.nodes_left -= self.cost_factor * task.nodes();
                self.taken.insert(task.id);
            }
            None => self.growth.is_finished = self.taken.is_empty(),
        }
        Ok(task)
    }

    fn choose(
        &mut self,
        graph: &mut Graph,
        leaf_nodes: u64,
        most_nodes: u64,
    ) -> Result<Option<Task>> {
        if let Some(id) = graph.next_waiting(&self.taken)? {
            return Task::new(graph, id, leaf_nodes, most_nodes).map(Some);
        }
        let (node, nodes) = (graph.node(self.focus)?, self.prover_nodes);
        let is_free = !self.taken.contains(&self.focus) && !node.is_exact();
        let has_lead = node.pin.is_none() && node.value.centipawns().abs() >= LEAD;
        // Half the room is left for the prover to overshoot.
        let is_due = nodes <= (self.growth.nodes / PROVER_GROWTH).min(most_nodes / 2);
        if is_free && has_lead && is_due {
            self.prover_nodes *= PROVER_GROWTH;
            return Task::for_prover(graph, self.focus, nodes).map(Some);
        }
        let id = match is_free && graph.needs_review(self.focus, leaf_nodes, most_nodes)? {
            true => Some(self.focus),
            false => graph.most_critical(self.focus, &self.taken)?,
        };
        id.map(|id| Task::new(graph, id, leaf_nodes, most_nodes))
            .transpose()
    }
}
