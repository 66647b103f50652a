//! `tempo`, on a position or on whole games.

use anyhow::Result;
use keymove::{
    Limits,
    formats::Record,
    tempo::{Analyser, Tempo},
};
use pyo3::prelude::*;

use super::{Desk, Job, Source};
use crate::{
    options::{Options, invalid},
    reply::Reply,
    stream::Stream,
};

type Look = fn(&mut Analyser, &Record, Option<&Limits>) -> Result<Vec<Tempo>>;

fn replies(
    options: &Options,
    look: Look,
) -> PyResult<impl Fn(&Record, &mut Desk) -> Result<Vec<Reply>> + use<>> {
    let (limits, is_checked) = (options.limits(true)?, !options.flag("no_check")?);
    if !is_checked && (limits.time.is_some() || limits.nodes.is_some()) {
        return Err(invalid("no_check", "time and nodes are those of the check"));
    }
    let (megabytes, sources) = (options.megabytes()?, options.table_sources()?);
    let draws = options.flag("svg")?;
    Ok(move |record: &Record, desk: &mut Desk| {
        let check = is_checked.then(|| desk.limits(&limits));
        let analyser = desk.tool(megabytes, |part| Ok(Analyser::new(part, sources.clone())))?;
        let reply = |tempo: &Tempo| Ok(Reply::of(tempo)?.drawn_if(draws, || tempo.svg()));
        look(analyser, record, check.as_ref())?
            .iter()
            .map(reply)
            .collect()
    })
}

pub fn tempo(options: &Options) -> PyResult<Job> {
    let replies = replies(options, |analyser, record, check| {
        Ok(vec![analyser.analyse(&record.position, check)?])
    })?;
    Ok(Job::new(move |record, desk| {
        Ok(replies(record, desk)?.remove(0))
    }))
}

pub fn find_tempo(options: &Options) -> PyResult<Stream> {
    let replies = replies(options, |analyser, record, check| {
        Ok(analyser.find(record, check)?)
    })?;
    let file = options.required("games")?;
    Source::open(options.py, file, None)?.stream(options.threads()?, options.session, replies)
}
