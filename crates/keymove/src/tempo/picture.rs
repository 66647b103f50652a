//! The diagram with each component and its value, for a terminal and as SVG.

use keymove_formats::diagram::{Diagram, HIGHLIGHT, TextStyle, group_tint};
use keymove_tempo::{Component, Ending, games::Notation, list_squares};
use shakmaty::{Bitboard, Position};

use super::{Tempo, lesson::brief};

/// The columns of a terminal's diagram, with a gap after it.
const BOARD_COLUMNS: usize = 26;
/// In SVG units: the side of the diagram, the height of a row of the key, and its left edge.
const BOARD_SIDE: usize = 418;
const ROW_HEIGHT: usize = 26;
const LEFT: usize = 18;

/// A row of the key.
struct Entry {
    /// The group's index in the diagram.
    group: Option<usize>,
    tint: Option<&'static str>,
    label: String,
    value: String,
}

fn mobile(ending: &Ending) -> impl Iterator<Item = &Component> {
    ending.fight.components.iter().filter(|part| part.is_mobile)
}

fn key(ending: &Ending, notation: Notation) -> Vec<Entry> {
    let plain = |label: String, value: &str| Entry {
        group: None,
        tint: None,
        label,
        value: value.into(),
    };
    let mut entries = vec![Entry {
        tint: Some(HIGHLIGHT),
        ..plain("The core".into(), "locked")
    }];
    entries.extend(mobile(ending).enumerate().map(|(index, part)| Entry {
        group: Some(index),
        tint: Some(group_tint(index)),
        ..plain(list_squares(part.squares), &brief(&part.value, notation))
    }));
    let blocked = ending
        .fight
        .components
        .iter()
        .filter(|part| !part.is_mobile);
    if blocked
        .fold(Bitboard::EMPTY, |all, part| all | part.squares)
        .any()
    {
        entries.push(plain("Blocked pawns".into(), "0"));
    }
    entries.push(plain("Sum".into(), &brief(&ending.fight.sum, notation)));
    entries
}

impl Tempo {
    fn diagram(&self) -> Diagram {
        let diagram = Diagram::new(self.position.board());
        let Ok(ending) = &self.ending else {
            return diagram;
        };
        let marked = diagram.with_highlights(ending.core);
        mobile(ending).fold(marked, |diagram, part| diagram.with_group(part.squares))
    }

    fn key(&self, notation: Notation) -> Vec<Entry> {
        self.ending
            .as_ref()
            .map_or_default(|ending| key(ending, notation))
    }

    /// The board for a terminal, with the core marked, the components numbered, and their values.
    pub fn diagram_text(&self, style: TextStyle) -> String {
        let key = self.key(if style.unicode {
            Notation::Unicode
        } else {
            Notation::Ascii
        });
        let width = key.iter().map(|entry| entry.label.len()).max().unwrap_or(0);
        let mut rows = key.iter().map(
            |Entry {
                 group,
                 label,
                 value,
                 ..
             }| {
                let number = group.map_or_default(|index| (index + 1).to_string());
                format!("{number:>4}  {label:width$}  {value}")
            },
        );
        let mut text = String::new();
        for rank in self.diagram().text(style).lines() {
            // A coloured rank is always full, and its escapes only make it seem longer.
            text += format!("{rank:BOARD_COLUMNS$}{}", rows.next().unwrap_or_default()).trim_end();
            text.push('\n');
        }
        text.extend(rows.map(|row| format!("{:BOARD_COLUMNS$}{row}\n", "")));
        text
    }

    /// The same as an `<svg>` element, with arrows for the winning moves.
    pub fn svg(&self) -> String {
        let steps = self.winning_steps(self.position.turn()).iter();
        let diagram = steps.fold(self.diagram(), |diagram, step| {
            diagram.with_arrow(step.from, step.to)
        });
        let key = self.key(Notation::Unicode);
        let height = BOARD_SIDE + ROW_HEIGHT * key.len() + if key.is_empty() { 0 } else { LEFT };
        let rows: String = key
            .iter()
            .enumerate()
            .map(|(row, entry)| svg_row(row, entry))
            .collect();
        let title = self.headline(Notation::Unicode);
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {BOARD_SIDE} {height}" width="{BOARD_SIDE}" height="{height}" role="img"><title>{}</title><rect width="100%" height="100%" fill="#fff"/>{}<g font-family="sans-serif" font-size="14" fill="#1b1a19">{rows}</g></svg>"##,
            html_escape::encode_text(&title),
            diagram.svg().trim_end(),
        ) + "\n"
    }
}

fn svg_row(row: usize, entry: &Entry) -> String {
    let baseline = BOARD_SIDE + ROW_HEIGHT * (row + 1);
    let mut svg = String::new();
    if let Some(tint) = entry.tint {
        svg += &format!(
            r#"<rect x="{LEFT}" y="{}" width="20" height="20" fill="{tint}"/>"#,
            baseline - 15
        );
    }
    let mut text = |x: usize, attributes: &str, words: &str| {
        svg += &format!(r#"<text x="{x}" y="{baseline}"{attributes}>{words}</text>"#);
    };
    if let Some(index) = entry.group {
        text(
            LEFT + 10,
            r#" text-anchor="middle""#,
            &(index + 1).to_string(),
        );
    }
    text(LEFT + 30, "", &entry.label);
    // Few fonts have the signs for tiny and miny.
    let value = entry.value.replace('⧾', "tiny ").replace('⧿', "miny ");
    text(
        BOARD_SIDE - 4,
        r#" text-anchor="end" font-weight="bold""#,
        &value,
    );
    svg
}
