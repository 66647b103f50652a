//! Showing how tables are coming along, and what went wrong with them.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    time::Instant,
};

use anyhow::{Result, anyhow};
use keymove::table::{Effort, Error, Material, Metric, Progress, Tables};

use crate::{
    interrupt::STOP,
    output::{self, Status},
    progress,
};

/// Until this much of the estimate is done, it says little about this machine's pace.
const LEAST_SAMPLE_SECONDS: f64 = 1.0;

/// The latest news of a request for tables.
#[derive(Default)]
pub struct Watch(Mutex<Option<News>>);

#[derive(Clone, Copy)]
struct News {
    latest: Progress,
    began: Instant,
    heard: Instant,
}

impl Watch {
    pub fn tell(&self, latest: Progress) {
        let (mut news, heard) = (self.news(), Instant::now());
        let began = news
            .filter(|news| news.latest.total == latest.total)
            .map_or(heard, |news| news.began);
        *news = Some(News {
            latest,
            began,
            heard,
        });
    }

    /// The table being built, and the time left.
    pub fn describe(&self) -> Option<String> {
        let News {
            latest,
            began,
            heard,
        } = self.news().filter(|news| !news.latest.finished)?;
        let pace = if latest.done < LEAST_SAMPLE_SECONDS {
            1.0
        } else {
            (heard - began).as_secs_f64() / latest.done
        };
        let left =
            match ((latest.total - latest.done) * pace - heard.elapsed().as_secs_f64()).max(1.0) {
                seconds @ ..100.0 => format!("{seconds:.0} s"),
                seconds => format!("{:.0} min", seconds / 60.0),
            };
        Some(format!(
            "building {}: {:.0}% of the work done, about {left} left",
            name(latest.material, latest.metric),
            100.0 * latest.done / latest.total
        ))
    }

    fn news(&self) -> MutexGuard<'_, Option<News>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs `work` with an effort that reports here and to `also`, and stops at Ctrl-C. Then tells the store's notices.
    pub fn over<T>(
        &self,
        tables: Option<&Tables>,
        threads: usize,
        also: impl Fn(Progress) + Sync,
        work: impl FnOnce(&Effort) -> Result<T, Error>,
    ) -> Result<T> {
        let tell = |news| {
            self.tell(news);
            also(news);
        };
        let result = work(&Effort {
            stop: Some(&STOP),
            progress: Some(&tell),
            ..Effort::threads(threads)
        });
        for notice in tables.map(Tables::take_notices).unwrap_or_default() {
            progress::aside(|| output::note(&notice));
        }
        result.map_err(|error| match error {
            Error::Memory { .. } => anyhow!("{error}; raise it with --table-memory"),
            Error::NoFolder => anyhow!("{error}; name one with --tables"),
            error => error.into(),
        })
    }
}

/// Runs one request for tables with its progress on the terminal.
pub fn watched<T>(
    tables: &Tables,
    threads: usize,
    also: impl Fn(Progress) + Sync,
    work: impl FnOnce(&Effort) -> Result<T, Error>,
) -> Result<T> {
    let watch = Watch::default();
    progress::during(
        || watch.describe(),
        || watch.over(Some(tables), threads, also, work),
    )
}

pub fn unless_interrupted(error: anyhow::Error) -> Result<Status> {
    if !matches!(error.downcast_ref(), Some(Error::Stopped)) {
        return Err(error);
    }
    output::note("interrupted; finished tables are kept, and the same command goes on from there");
    Ok(Status::Interrupted)
}

pub fn name(material: Material, metric: Metric) -> String {
    match metric {
        Metric::Mate => material.to_string(),
        Metric::Zeroing => format!("{material} (fifty-move)"),
    }
}
