//! Lines of FEN or EPD.

use shakmaty::Chess;

use crate::{
    Cause, Record, Source, epd,
    error::excerpt,
    pgn::play_line,
    position::{parse_fen_prefix, tidy, unquote, with_counters},
    record::mate_stipulation,
    url,
};

/// An EPD operation, such as `bm Qg6` or `id "WAC.001"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// Its name.
    pub opcode: String,
    /// Its operands, without quotes.
    pub operands: Vec<String>,
}

impl Operation {
    /// An operation with the given operands.
    pub fn new<T: ToString>(opcode: &str, operands: impl IntoIterator<Item = T>) -> Self {
        let operands = operands
            .into_iter()
            .map(|operand| operand.to_string())
            .collect();
        Self {
            opcode: opcode.to_owned(),
            operands,
        }
    }

    fn number<T: std::str::FromStr>(&self) -> Result<T, Cause> {
        let operand = self
            .operands
            .first()
            .map(|text| text.trim_start_matches('#'));
        operand
            .and_then(|text| text.parse().ok())
            .ok_or_else(|| Cause::Operand(excerpt(&self.opcode)))
    }
}

/// An EPD line, without a line end.
///
/// ```
/// use keymove_formats::{Operation, epd_line, parse_position};
///
/// let position = parse_position("6rk/6pp/8/6N1/8/8/8/K7 w")?;
/// let operations = [Operation::new("dm", [1]), Operation::new("id", ["Lucena"])];
/// assert_eq!(epd_line(&position, &operations), r#"6rk/6pp/8/6N1/8/8/8/K7 w - - dm 1; id "Lucena";"#);
/// # Ok::<_, keymove_formats::PositionError>(())
/// ```
pub fn epd_line(position: &Chess, operations: &[Operation]) -> String {
    let mut line = epd(position);
    for Operation { opcode, operands } in operations {
        line.push(' ');
        line.push_str(opcode);
        let takes_text = matches!(opcode.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
        let is_special = |c: char| c.is_whitespace() || c.is_control() || "\";\\".contains(c);
        for operand in operands {
            line.push(' ');
            if takes_text || operand.is_empty() || operand.contains(is_special) {
                line.push_str(&crate::pgn::quoted(operand));
            } else {
                line.push_str(operand);
            }
        }
        line.push(';');
    }
    line
}

/// Whether a word can only be the start of the operations, and not a mistyped FEN field.
pub(crate) fn starts_operation(word: &str) -> bool {
    word.contains('#') || matches!(word, "bm" | "am" | "dm" | "id" | "pv" | "c0" | "moves")
}

pub(crate) fn is_comment(line: &str) -> bool {
    let is_numbered = line.strip_prefix('#').is_some_and(|rest| {
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after_digits.len() < rest.len() && after_digits.starts_with([' ', '.', ':'])
    });
    !is_numbered && (line.starts_with(['#', ';', '%']) || line.starts_with("//"))
}

fn is_board(word: &str) -> bool {
    let is_board_letter = |c: char| "kqrbnsp12345678/".contains(c.to_ascii_lowercase());
    let slashes = word.matches(['/', '\\']).count();
    let board_letters = word.chars().filter(|&c| is_board_letter(c)).count();
    let is_whole = slashes >= 4 && board_letters * 3 >= word.len() * 2;
    let is_part = slashes >= 2 && board_letters == word.len() && word.contains(char::is_alphabetic);
    !word.contains("://") && (is_whole || is_part || slashes == 7)
}

/// Whether a line lists White's men as magazines do: `White: Kc8, Ra1, b6`.
fn lists_men(line: &str) -> bool {
    let line = line.to_lowercase();
    let words: Vec<_> = line
        .split([' ', ':', ','])
        .filter(|word| !word.is_empty())
        .collect();
    let is_king = |word: &str| matches!(word.as_bytes(), [b'k', b'a'..=b'h', b'1'..=b'8']);
    words
        .windows(2)
        .any(|pair| pair[0] == "white" && is_king(pair[1]))
}

/// Whether a line is meant as a position, however badly typed, and not as a title or comment.
pub(crate) fn is_position(line: &str) -> bool {
    let line = unquote(line);
    if is_comment(line) {
        return false;
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    let has_later_fields = words.windows(2).any(|pair| match pair {
        [_, "KQkq"] | ["w" | "b", "-" | "KQ" | "kq"] => true,
        [board, "w" | "b"] => board.contains('/') || board.len() >= 15,
        _ => false,
    });
    has_later_fields
        || words
            .iter()
            .any(|word| is_board(word) || url::shows_board(word))
        || lists_men(line)
}

/// Reads a position with an optional label before it and operations after it.
pub(crate) fn parse_line(text: &str, line: u64) -> Result<Record, Cause> {
    let text = tidy(text);
    let text = unquote(&text);
    let first = text
        .split(' ')
        .find(|word| is_board(word) || url::is_link(word));
    if first.is_none() && lists_men(text) {
        return Err(Cause::ListOfMen);
    }
    let start = first.and_then(|word| text.find(word)).unwrap_or(0);
    let (label, text) = (text[..start].trim(), unquote(&text[start..]));

    let (word, after_word) = text.split_once(' ').unwrap_or((text, ""));
    // White moves first in a direct mate, so problemists leave that out.
    let is_direct_mate = after_word.starts_with('#') && !after_word.starts_with("#-");
    let turn = if is_direct_mate && !word.contains('_') {
        " w"
    } else {
        ""
    };
    let spaced = text.replacen(word, &(word.replace('_', " ") + turn), 1);
    let (parsed, rest) = if url::is_link(word) {
        // A browser's address bar may show the FEN with its spaces.
        url::parse(text)
            .map(|parsed| (parsed, ""))
            .or_else(|error| {
                let is_operation = after_word.split(' ').next().is_some_and(starts_operation);
                if is_operation {
                    url::parse(word).map(|parsed| (parsed, after_word))
                } else {
                    Err(error)
                }
            })?
    } else {
        parse_fen_prefix(&spaced, None)?
    };

    let operations = parse_operations(rest);
    let find = |opcode: &str| {
        operations
            .iter()
            .find(|operation| operation.opcode == opcode)
    };
    let number = |opcode| find(opcode).map(Operation::number).transpose();
    let mut position = parsed.position;
    if let counters @ ((Some(_), _) | (_, Some(_))) = (number("hmvc")?, number("fmvn")?) {
        position = with_counters(&position, counters.0, counters.1)?;
    }
    if let Some(moves) = find("moves") {
        play_line(&mut position, &moves.operands.join(" "))?;
    }
    let stated_mate = match find("dm") {
        Some(direct_mate) => Some(direct_mate.number()?),
        None => operations.iter().find_map(stated_mate),
    };
    let is_keyword = ["", "fen", "fen:", "epd", "position fen"].contains(&&*label.to_lowercase());
    let id = find("id").map(|id| id.operands.join(" "));
    Ok(Record {
        line,
        position,
        castling_stated: parsed.castling_stated,
        stated_mate,
        id: id.or_else(|| (!is_keyword).then(|| label.to_owned())),
        source: Source::Line(operations),
    })
}

fn stated_mate(Operation { opcode, operands }: &Operation) -> Option<i32> {
    if opcode == "bm" {
        return operands
            .iter()
            .find_map(|operand| mate_stipulation(operand));
    }
    mate_stipulation(opcode)
        .or_else(|| mate_stipulation(&format!("{opcode} {}", operands.join(" "))))
}

fn parse_operations(mut text: &str) -> Vec<Operation> {
    let mut operations = Vec::new();
    let mut words: Vec<String> = Vec::new();
    loop {
        text = text.trim_start();
        if text.is_empty() || text.starts_with(';') {
            let mut words = words.drain(..);
            if let Some(opcode) = words.next() {
                operations.push(Operation {
                    opcode,
                    operands: words.collect(),
                });
            }
            match text.strip_prefix(';') {
                Some(rest) => text = rest,
                None => return operations,
            }
        } else if let Some(inside) = text.strip_prefix('"') {
            let end = crate::pgn::closing_quote(inside).unwrap_or(inside.len());
            words.push(crate::pgn::unescape(&inside[..end]).into_owned());
            text = inside.get(end + 1..).unwrap_or("");
        } else {
            let end = text.find([' ', ';']).unwrap_or(text.len());
            words.push(text[..end].to_owned());
            text = &text[end..];
        }
    }
}
