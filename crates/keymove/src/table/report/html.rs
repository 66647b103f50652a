//! A report as one HTML page. Its text is all ours, and holds nothing that needs escaping.

use keymove_formats::diagram::Diagram;

use super::{
    chart::Chart,
    outline::{Figure, Part},
};
use crate::{
    chart::{self, Axis, Series},
    words::number,
};

const STYLE: &str = "\
body{font:16px/1.55 system-ui,sans-serif;color:#1b1a19;background:#fff;max-width:50rem;margin:2rem auto;padding:0 1rem}
h2{margin-top:2.5rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums;margin:1rem 0}
th,td{padding:.1rem .8rem;text-align:right;border-bottom:1px solid #e4e0d8}
th{border-color:#1b1a19;vertical-align:bottom}
th:first-child,td:first-child{text-align:left;padding-left:0}
svg{display:block;width:100%;height:auto}
figure{margin:1rem 0;break-inside:avoid}
figcaption{font-size:.9rem}
code{display:block;font-size:.7rem;color:#5c5852;overflow-wrap:anywhere}
.diagrams{display:grid;grid-template-columns:repeat(auto-fill,minmax(14rem,1fr));gap:0 1.5rem}";

pub(super) fn render(title: &str, parts: &[Part]) -> String {
    let body: String = parts.iter().map(part).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    )
}

fn part(part: &Part) -> String {
    match part {
        Part::Heading(text) => format!("<h2>{text}</h2>\n"),
        Part::Paragraph(text) => format!("<p>{text}</p>\n"),
        Part::Table(rows) => {
            let row = |cells: &[String], tag: &str| {
                format!(
                    "<tr><{tag}>{}</{tag}></tr>\n",
                    cells.join(&format!("</{tag}><{tag}>"))
                )
            };
            let body: String = rows[1..].iter().map(|cells| row(cells, "td")).collect();
            format!("<table>\n{}{body}</table>\n", row(&rows[0], "th"))
        }
        Part::Chart(chart) => format!(
            "<figure><figcaption>{}</figcaption>\n{}</figure>\n",
            chart.title,
            svg(chart)
        ),
        Part::Diagrams(figures) => format!(
            "<div class=\"diagrams\">\n{}</div>\n",
            figures.iter().map(figure).collect::<String>()
        ),
    }
}

fn figure(
    Figure {
        board,
        fen,
        caption,
    }: &Figure,
) -> String {
    format!(
        "<figure>{}<figcaption>{caption}<code>{fen}</code></figcaption></figure>\n",
        Diagram::new(board).svg()
    )
}

fn svg(chart: &Chart) -> String {
    let wins = (1..).zip(&chart.counts);
    let tips = wins
        .clone()
        .map(|(moves, &count)| format!("Mate in {moves}: {}", number(count)));
    let bars = Series::bars(
        "",
        wins.map(|(moves, &count)| (f64::from(moves), count as f64)),
    );
    let moves = Axis::whole("").between(0.5, 0.5 + 1.0 / chart.slot());
    let plot = chart::Chart::new(moves, Axis::whole("")).with(bars.with_tips(tips));
    chart::Figure::new("").sized(800, 280).with(plot).svg()
}
