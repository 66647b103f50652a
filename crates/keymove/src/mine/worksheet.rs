//! Printable HTML: pages of diagrams, then their solutions on a page of their own.

use html_escape::{encode_double_quoted_attribute, encode_text};
use serde::{Deserialize, Serialize};
use shakmaty::Position;

use super::{Puzzle, draft::Entry};

const PUZZLES_PER_PAGE: u64 = 6;
/// Solutions follow after this many puzzles, so that no more are ever held.
const PUZZLES_PER_SET: u64 = 10 * PUZZLES_PER_PAGE;

pub(super) const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<title>Find the mate</title>\n<style>\n",
    include_str!("worksheet.css"),
    "</style>\n</head>\n<body>\n"
);
const PAGE_START: &str =
    "<section class=\"page\">\n<header><h1>Find the mate</h1><p>Name</p></header>\n";
const PAGE_END: &str = "</section>\n";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Worksheet {
    /// The list items of the set in hand.
    solutions: String,
}

impl Worksheet {
    /// The HTML for a puzzle. Numbers must count up from 1.
    pub fn add(&mut self, number: u64, entry: &Entry) -> String {
        let mut html = match number - 1 {
            0 => PAGE_START.to_owned(),
            before if before.is_multiple_of(PUZZLES_PER_SET) => self.end_set() + PAGE_START,
            before if before.is_multiple_of(PUZZLES_PER_PAGE) => format!("{PAGE_END}{PAGE_START}"),
            _ => String::new(),
        };
        html += &format!(
            "<figure>\n<figcaption><b>{number}</b>{}</figure>\n",
            entry.text
        );
        self.solutions += &format!("<li value=\"{number}\">{}</li>\n", entry.solution);
        html
    }

    /// The HTML that ends the document.
    pub fn ending(&self) -> String {
        let last = match self.solutions.is_empty() {
            true => "<p>No puzzles were found.</p>\n".to_owned(),
            false => self.clone().end_set(),
        };
        last + "</body>\n</html>\n"
    }

    fn end_set(&mut self) -> String {
        format!(
            "{PAGE_END}<section class=\"solutions\">\n<header><h1>Solutions</h1></header>\n<ol>\n{}</ol>\n</section>\n",
            std::mem::take(&mut self.solutions)
        )
    }
}

/// A figure's HTML from its number on.
pub(super) fn figure(puzzle: &Puzzle) -> String {
    format!(
        "<i class=\"{}\"></i>{}</figcaption>\n{}",
        puzzle.position.turn().fold_wb("white", "black"),
        puzzle.task(),
        puzzle.diagram().svg(),
    )
}

pub(super) fn solution(puzzle: &Puzzle) -> String {
    let mut game = encode_text(&puzzle.game.title()).into_owned();
    if let Some(link) = puzzle.link() {
        let link = encode_double_quoted_attribute(&link);
        game = format!("<a href=\"{link}\">{game}</a>");
    }
    let (line, fate) = (puzzle.solution(), puzzle.fate());
    let (rating, themes) = puzzle.labels();
    format!("<b>{line}</b><small>{fate} <bdi>{game}</bdi>Rating {rating}: {themes}</small>")
}
