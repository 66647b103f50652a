//! Simon's models, on one position.

use std::sync::Arc;

use anyhow::ensure;
use keymove::{
    TableSources,
    mind::{
        self, Gaze, Look, MAX_FIXATIONS, Model, Order, Parameters, Search, Settings,
        memory::{self, DEFAULT_TOP, Net, NoRules, Span, Trial},
    },
};
use pyo3::prelude::*;

use super::Job;
use crate::{
    errors,
    options::{Options, invalid},
    reply::Reply,
};

/// A board has no more squares.
const MAX_SPAN: usize = 64;

/// What every search model takes.
pub fn settings(options: &Options) -> PyResult<Settings> {
    let count = |name| options.number(name, 0..=usize::MAX);
    Ok(Settings {
        sector: options.number("sector", 0..=u32::MAX)?,
        replies: count("replies")?,
        defence: options.parsed("defence")?,
        depth: count("depth")?,
        nodes: count("nodes")?,
        seed: options.seed()?,
        ..Settings::default()
    })
}

pub fn apply(settings: Settings, model: Model) -> PyResult<Parameters> {
    settings
        .apply(model)
        .map_err(|error| errors::exception(error.into()))
}

pub fn parameters(options: &Options, usual: Model) -> PyResult<Parameters> {
    let settings = Settings {
        criteria: options.parsed::<Order>("criteria")?,
        threats: options.flag("threats")?,
        ..settings(options)?
    };
    apply(settings, options.parsed("model")?.unwrap_or(usual))
}

pub fn gaze(options: &Options) -> PyResult<Gaze> {
    let usual = Gaze::default();
    let relation = |name: &String| name.parse().map_err(|cause| invalid("notice", cause));
    let notice = options.get::<Vec<String>>("notice")?;
    Ok(Gaze {
        fixations: options
            .number("fixations", 1..=MAX_FIXATIONS)?
            .unwrap_or(usual.fixations),
        notice: notice.map_or(Ok(usual.notice), |names| {
            names.iter().map(relation).collect()
        })?,
        seed: options.seed()?,
        start: None,
    })
}

pub fn span(options: &Options) -> PyResult<Span> {
    let usual = Span::default();
    Ok(Span {
        memory: options
            .number("memory", 1..=MAX_SPAN)?
            .unwrap_or(usual.memory),
        fixations: options
            .number("fixations", 1..=MAX_SPAN)?
            .unwrap_or(usual.fixations),
    })
}

/// The user's net, or else the built-in one.
pub struct ChosenNet(Option<Arc<Net>>);

impl ChosenNet {
    pub fn new(options: &Options) -> PyResult<ChosenNet> {
        let net = options.get("net")?.map(|path| options.session.net(path));
        net.transpose().map(ChosenNet).map_err(errors::exception)
    }

    pub fn get(&self) -> &Net {
        self.0.as_deref().unwrap_or_else(|| Net::shipped())
    }
}

pub fn search(options: &Options) -> PyResult<Job> {
    let parameters = parameters(options, Model::Mater2)?;
    let (megabytes, draws) = (options.megabytes()?, options.flag("svg")?);
    Ok(Job::new(move |record, desk| {
        let solver = desk.solver(megabytes, &TableSources::default())?;
        let search = Search {
            id: record.id.clone(),
            ..mind::search(&record.position, &parameters, solver)
        };
        ensure!(search.confirmed != Some(false), search.headline());
        let text = format!("{}\n{}", search.headline(), search.figures());
        Ok(Reply::of(&search)?
            .saying(text)
            .drawn_if(draws, || search.svg()))
    }))
}

pub fn look(options: &Options) -> PyResult<Job> {
    let gaze = Gaze {
        start: options.parsed("start")?,
        ..gaze(options)?
    };
    let draws = options.flag("svg")?;
    Ok(Job::new(move |record, _| {
        let look = Look {
            id: record.id.clone(),
            ..mind::look(&record.position, &gaze)?
        };
        Ok(Reply::of(&look)?
            .saying(look.path())
            .drawn_if(draws, || look.svg()))
    }))
}

pub fn recall(options: &Options) -> PyResult<Job> {
    let trial = Trial {
        span: span(options)?,
        random: options.flag("random")?.then_some(options.seed()?),
    };
    let (net, draws) = (ChosenNet::new(options)?, options.flag("svg")?);
    Ok(Job::new(move |record, _| {
        let recall = memory::recall(&record.position, net.get(), &trial);
        let reply = Reply::of(&recall)?.saying(recall.marked.headline());
        Ok(reply.drawn_if(draws, || recall.svg()))
    }))
}

pub fn propose(options: &Options) -> PyResult<Job> {
    let top = options
        .number("top", 1..=usize::MAX)?
        .unwrap_or(DEFAULT_TOP);
    let top = if options.flag("all")? {
        usize::MAX
    } else {
        top
    };
    let net = ChosenNet::new(options)?;
    if net.0.as_ref().is_some_and(|net| net.rules.is_blank()) {
        return Err(invalid("net", NoRules));
    }
    Ok(Job::new(move |record, _| {
        let proposals = memory::propose(&record.position, net.get(), top)?;
        Ok(Reply::of(&proposals)?.saying(proposals.headline()))
    }))
}
