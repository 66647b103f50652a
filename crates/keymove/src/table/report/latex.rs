//! A report as a LaTeX document.

use super::{
    chart::Chart,
    outline::{Figure, Part},
};

const PREAMBLE: &str = r"\documentclass{article}
\usepackage[margin=2.5cm]{geometry}
\usepackage{longtable}
\usepackage{chessboard}
\setchessboard{boardfontsize=14pt,showmover=false}
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\raggedright
";

/// The chart's plot, in points.
const WIDTH: f64 = 360.0;
const HEIGHT: f64 = 130.0;

pub(super) fn render(title: &str, parts: &[Part]) -> String {
    let body: String = parts.iter().map(|it| part(it) + "\n\n").collect();
    format!(
        "{PREAMBLE}\\begin{{document}}\n{{\\LARGE\\bfseries {title}\\par}}\n\n{body}\\end{{document}}\n"
    )
}

fn part(part: &Part) -> String {
    match part {
        Part::Heading(text) => format!("\\section*{{{text}}}"),
        // The sign of checkmate is the only special character that a report holds.
        Part::Paragraph(text) => text.replace('#', "\\#"),
        Part::Table(rows) => {
            // Long headers go on two lines, so that four columns fit the page.
            let stacked =
                |name: &String| format!("\\shortstack[r]{{{}}}", name.replace(" and ", "\\\\and "));
            let header = rows[0].iter().map(stacked).collect::<Vec<_>>().join(" & ");
            let body: String = rows[1..]
                .iter()
                .map(|cells| cells.join(" & ") + " \\\\\n")
                .collect();
            let columns = "r".repeat(rows[0].len() - 1);
            format!(
                "\\begin{{longtable}}[l]{{l{columns}}}\n{header} \\\\\n\\hline\n\\endhead\n{body}\\end{{longtable}}"
            )
        }
        Part::Chart(chart) => picture(chart),
        Part::Diagrams(figures) => figures.iter().map(figure).collect::<Vec<_>>().join("\n"),
    }
}

fn figure(Figure { fen, caption, .. }: &Figure) -> String {
    let caption = caption.replace("; ", ";\\\\");
    format!(
        "\\parbox[t]{{0.32\\textwidth}}{{\\centering\\chessboard[setfen={fen}]\\\\\\small {caption}\\strut\\medskip}}"
    )
}

fn picture(chart: &Chart) -> String {
    let mut picture = format!(
        "\\begin{{picture}}({},{})(-65,-20)\n",
        WIDTH + 70.0,
        HEIGHT + 45.0
    );
    picture += &format!("\\put(0,{}){{{}}}\n", HEIGHT + 12.0, chart.title);
    for (level, label) in chart.count_labels() {
        let y = HEIGHT * level;
        picture += &format!(
            "\\put(0,{y:.1}){{\\rule{{{WIDTH}pt}}{{0.1pt}}}}\\put(-4,{y:.1}){{\\makebox(0,0)[r]{{\\small {label}}}}}\n"
        );
    }
    for (middle, level) in chart.bars() {
        let width = WIDTH * chart.slot() * 0.8;
        picture += &format!(
            "\\put({:.1},0){{\\rule{{{width:.1}pt}}{{{:.2}pt}}}}\n",
            WIDTH * middle - width / 2.0,
            HEIGHT * level
        );
    }
    for (middle, moves) in chart.move_labels() {
        picture += &format!(
            "\\put({:.1},-4){{\\makebox(0,0)[t]{{\\small {moves}}}}}\n",
            WIDTH * middle
        );
    }
    picture + "\\end{picture}"
}
