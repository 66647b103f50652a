//! The options of the commands that use a net.

use std::{borrow::Cow, path::PathBuf};

use anyhow::Result;
use keymove::mind::memory::{Net, Span, open_net};

use super::learn::between;

#[derive(clap::Args)]
pub struct NetOption {
    /// A net made by `keymove mind learn` [default: the built-in one, from games of masters]
    #[arg(long, value_name = "NET")]
    net: Option<PathBuf>,
}

impl NetOption {
    pub fn open(&self) -> Result<Cow<'static, Net>> {
        Ok(match &self.net {
            Some(path) => Cow::Owned(open_net(path)?),
            None => Cow::Borrowed(Net::shipped()),
        })
    }
}

#[derive(clap::Args)]
pub struct SpanOptions {
    /// The chunks that short-term memory holds
    #[arg(long, value_name = "N", default_value_t = Span::default().memory)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, 64))]
    memory: usize,
    /// The men that there is time to fixate
    #[arg(long, value_name = "N", default_value_t = Span::default().fixations)]
    #[arg(allow_negative_numbers = true, value_parser = between(1, 64))]
    fixations: usize,
}

impl SpanOptions {
    pub fn span(&self) -> Span {
        Span {
            memory: self.memory,
            fixations: self.fixations,
        }
    }
}
