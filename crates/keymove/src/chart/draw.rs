//! A figure's layout, drawn by plotters.

use std::{collections::HashSet, error::Error};

use html_escape::{encode_double_quoted_attribute, encode_text};
use plotters::{
    coord::Shift,
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    COLOURS, Chart, Figure, Series,
    axis::Ruler,
    series::{Point, Shape},
};

const INK: RGBColor = RGBColor(0x33, 0x33, 0x33);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
const ZERO: RGBColor = RGBColor(0x99, 0x99, 0x99);
const TEXT: f64 = 13.0;
const TITLE: f64 = 16.0;
/// Plotters divides a font's size by this to get the size in pixels.
const LINE_HEIGHT: f64 = 1.24;
const MARGIN: u32 = 16;
/// The height of a line of text with the space around it.
const ROW: u32 = 24;
const NAME_SPACING: i32 = 17;
/// The share of the space between two whole numbers that bars fill.
const BAR_FILL: f64 = 0.8;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plot<'a> = ChartContext<'a, SVGBackend<'a>, Cartesian2d<Ruler, Ruler>>;
type Pixel = (i32, i32);
type Drawn = Result<(), Box<dyn Error>>;

/// An estimate that suits wide fonts, since the viewer chooses the font.
pub(super) fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * 15 / 2
}

fn font(pixels: f64) -> FontDesc<'static> {
    ("Helvetica, Arial, sans-serif", pixels * LINE_HEIGHT).into_font()
}

fn write(area: &Area, text: &str, font: FontDesc, colour: RGBColor, at: Pixel) -> Drawn {
    let style = font.color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
    Ok(area.draw_text(text, &style, at)?)
}

fn colour(series: &Series) -> RGBColor {
    let [red, green, blue] = COLOURS[series.colour.unwrap_or(0) % COLOURS.len()];
    RGBColor(red, green, blue)
}

pub(super) fn svg(figure: &Figure) -> String {
    let (mut svg, mut tips) = (String::new(), String::new());
    let root = SVGBackend::with_string(&mut svg, figure.size).into_drawing_area();
    draw_figure(root, figure, &mut tips).expect("drawing into a string cannot fail");
    // Plotters has no way to give a picture or its parts a description.
    if !figure.title.is_empty() {
        let title = encode_double_quoted_attribute(&figure.title);
        svg = svg.replacen(
            "<svg",
            &format!(r#"<svg role="img" aria-label="{title}""#),
            1,
        );
    }
    svg.replace("</svg>", &(tips + "</svg>"))
}

fn draw_figure(root: Area, figure: &Figure, tips: &mut String) -> Drawn {
    root.fill(&WHITE)?;
    let mut top = MARGIN / 2;
    let title = (&figure.title, font(TITLE).style(FontStyle::Bold));
    for (text, font) in [title, (&figure.note, font(TEXT))] {
        if !text.is_empty() {
            top += ROW;
            write(&root, text, font, INK, (MARGIN as i32, top as i32 - 8))?;
        }
    }
    let mut seen = HashSet::new();
    let all = figure.charts.iter().flat_map(|chart| &chart.series);
    let named: Vec<_> = all
        .filter(|series| !series.name.is_empty() && seen.insert(&series.name))
        .collect();
    let mut right = MARGIN;
    if figure.names_at_ends {
        let widths = named.iter().map(|series| text_width(&series.name));
        right += widths.max().unwrap_or(0).min(figure.size.0 / 3);
    } else {
        top = draw_legend(&root, &named, top)?;
    }

    // Rows that have names are named once, at the left of all the charts.
    let rows = figure.charts.first().filter(|chart| chart.y.is_named());
    let names = rows.map_or(0, |chart| {
        label_width(chart, &y_ruler(chart, figure.size.1))
    });
    let count = figure.charts.len().max(1) as u32;
    let width = figure.size.0.saturating_sub(MARGIN + right + names) / count;
    let height = figure.size.1.saturating_sub(top + MARGIN / 2);
    for (place, chart) in (0..).zip(&figure.charts) {
        let own_names = if place == 0 { names } else { 0 };
        let left = MARGIN + names - own_names + place * width;
        let area = root
            .clone()
            .shrink((left, top), (width + own_names, height));
        let has_labels = place == 0 || rows.is_none() || !chart.y.is_named();
        let plot = draw_axes(&root, &area, chart, has_labels)?;
        for series in &chart.series {
            draw_series(&root, &plot, chart, series, tips)?;
        }
        if figure.names_at_ends {
            draw_names(&root, &plot, chart)?;
        }
    }
    Ok(root.present()?)
}

/// Draws rows of samples and names from `top` down, and gives the level under them.
fn draw_legend(root: &Area, named: &[&Series], mut top: u32) -> Result<u32, Box<dyn Error>> {
    const SAMPLE: i32 = 20;
    let edge = root.dim_in_pixel().0 as i32;
    let mut x = edge;
    for series in named {
        let width = SAMPLE + 18 + text_width(&series.name) as i32;
        if x + width > edge {
            (x, top) = (MARGIN as i32, top + ROW);
        }
        let (y, ink) = (top as i32 - 8, colour(series));
        match series.shape {
            Shape::Line => draw_line(root, series, vec![(x, y), (x + SAMPLE, y)])?,
            Shape::Dots => root.draw(&Circle::new((x + SAMPLE - 6, y), 4, ink.filled()))?,
            Shape::Bars => {
                let corners = [(x + SAMPLE - 12, y - 6), (x + SAMPLE, y + 6)];
                root.draw(&Rectangle::new(corners, ink.filled()))?;
            }
        }
        write(root, &series.name, font(TEXT), INK, (x + SAMPLE + 6, y))?;
        x += width;
    }
    Ok(top)
}

fn x_ruler(chart: &Chart, pixels: u32) -> Ruler {
    let mut xs = Vec::new();
    for series in &chart.series {
        let reach = if series.shape == Shape::Bars {
            0.5
        } else {
            0.0
        };
        xs.extend(placed(chart, series).flat_map(|(_, (x, _))| [x, x + reach]));
        xs.extend(series.intervals.iter().flat_map(|&(low, high)| [low, high]));
    }
    chart.x.ruler(&xs, pixels, false)
}

/// Some three quarters of a chart's height are left for the axis.
fn y_ruler(chart: &Chart, height: u32) -> Ruler {
    let points = chart.series.iter().flat_map(|series| placed(chart, series));
    let ys: Vec<_> = points.map(|(_, (_, y))| y).collect();
    chart.y.ruler(&ys, height * 3 / 4, true)
}

/// The points that have a place on the axes, with their indices.
fn placed(chart: &Chart, series: &Series) -> impl Iterator<Item = (usize, Point)> {
    let points = series.points.iter().copied().enumerate();
    points.filter(|&(_, (x, y))| chart.x.admits(x) && chart.y.admits(y))
}

fn label_width(chart: &Chart, y: &Ruler) -> u32 {
    let widths = y.ticks.iter().map(|&tick| text_width(&chart.y.label(tick)));
    widths.max().unwrap_or(0) + 14 + ROW * u32::from(!chart.y.title.is_empty())
}

fn draw_axes<'a>(
    root: &Area,
    area: &Area<'a>,
    chart: &Chart,
    has_labels: bool,
) -> Result<Plot<'a>, Box<dyn Error>> {
    let (width, height) = area.dim_in_pixel();
    let y = y_ruler(chart, height);
    let left = if has_labels {
        label_width(chart, &y)
    } else {
        0
    };
    let x = x_ruler(chart, width.saturating_sub(left + 2 * MARGIN));
    let (x_ends, y_ends) = (x.ends.clone(), y.ends.clone());
    let mut plot = ChartBuilder::on(area)
        .margin_top(MARGIN + ROW * u32::from(!chart.heading.is_empty()))
        .margin_right(2 * MARGIN)
        .x_label_area_size(ROW + ROW * u32::from(!chart.x.title.is_empty()))
        .y_label_area_size(left)
        .build_cartesian_2d(x, y)?;
    let (x_label, y_label) = (|x: &f64| chart.x.label(*x), |y: &f64| chart.y.label(*y));
    let mut mesh = plot.configure_mesh();
    if chart.series.iter().any(|it| it.shape == Shape::Bars) {
        mesh.disable_x_mesh();
    }
    if !chart.x.title.is_empty() {
        mesh.x_desc(&chart.x.title);
    }
    if !chart.y.title.is_empty() {
        mesh.y_desc(&chart.y.title);
    }
    mesh.bold_line_style(GRID)
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(4)
        .label_style(font(TEXT).color(&INK))
        .x_label_formatter(&x_label)
        .y_label_formatter(&y_label)
        .draw()?;
    if !chart.x.is_named() && x_ends.start < 0.0 && x_ends.end > 0.0 {
        let ends = [y_ends.start, y_ends.end].map(|y| plot.backend_coord(&(0.0, y)));
        root.draw(&PathElement::new(ends, ZERO))?;
    }
    if !chart.heading.is_empty() {
        let (x, y) = plot.backend_coord(&(x_ends.start, y_ends.end));
        let bold = font(TEXT).style(FontStyle::Bold);
        write(root, &chart.heading, bold, INK, (x, y - 16))?;
    }
    Ok(plot)
}

fn draw_line(root: &Area, series: &Series, mut pixels: Vec<Pixel>) -> Drawn {
    pixels.dedup();
    let style = colour(series).stroke_width(2);
    Ok(match series.is_dashed {
        true => root.draw(&plotters::element::DashedPathElement::new(
            pixels, 5, 3, style,
        )),
        false => root.draw(&PathElement::new(pixels, style)),
    }?)
}

fn draw_series(
    root: &Area,
    plot: &Plot,
    chart: &Chart,
    series: &Series,
    tips: &mut String,
) -> Drawn {
    let ink = colour(series);
    let pixel = |point: Point| plot.backend_coord(&point);
    if series.shape == Shape::Line {
        let pixels = placed(chart, series).map(|(_, point)| pixel(point));
        draw_line(root, series, pixels.collect())?;
    }
    let bars = chart.series.iter().filter(|it| it.shape == Shape::Bars);
    let bar_width = BAR_FILL / bars.clone().count() as f64;
    let bars_before = bars.take_while(|&it| !std::ptr::eq(it, series)).count();
    // A cloud of any size then needs no more dots than the chart has pixels.
    let mut dotted = HashSet::new();
    for (index, (x, y)) in placed(chart, series) {
        let centre = pixel((x, y));
        let mut corners = [-6, 6].map(|reach| (centre.0 + reach, centre.1 + reach));
        if series.shape == Shape::Bars {
            let left = x - BAR_FILL / 2.0 + bars_before as f64 * bar_width;
            corners = [pixel((left, y)), pixel((left + bar_width, 0.0))];
            root.draw(&Rectangle::new(corners, ink.filled()))?;
            // The tip covers the whole column, since a bar may be too low to point at.
            corners[0].1 = pixel((x, plot.y_range().end)).1;
        }
        if let Some(&(low, high)) = series.intervals.get(index) {
            let ends = [low, high].map(|x| pixel((x, y)));
            root.draw(&PathElement::new(ends, ink))?;
            for (x, y) in ends {
                root.draw(&PathElement::new([(x, y - 6), (x, y + 6)], ink))?;
            }
        }
        if series.is_dotted && dotted.insert(centre) {
            let (radius, opacity) = if series.is_faint { (2, 0.35) } else { (3, 1.0) };
            root.draw(&Circle::new(centre, radius, ink.mix(opacity).filled()))?;
        }
        if let Some(tip) = series.tips.get(index) {
            let [(left, top), (right, bottom)] = corners;
            *tips += &format!(
                "<path d=\"M{left} {top}H{right}V{bottom}H{left}z\" opacity=\"0\"><title>{}</title></path>\n",
                encode_text(tip)
            );
        }
    }
    Ok(())
}

/// Writes each name at the level where its series ends, moved as far as needed to stay apart.
fn draw_names(root: &Area, plot: &Plot, chart: &Chart) -> Drawn {
    let (right, bottom) = plot.backend_coord(&(plot.x_range().end, plot.y_range().start));
    let named = chart.series.iter().filter(|series| !series.name.is_empty());
    let mut ends: Vec<_> = named
        .filter_map(|series| {
            Some((
                plot.backend_coord(&placed(chart, series).last()?.1).1,
                series,
            ))
        })
        .collect();
    ends.sort_by_key(|end| end.0);
    let mut level = 0;
    for (&(wanted, series), below) in ends.iter().zip((0..ends.len() as i32).rev()) {
        level = wanted
            .min(bottom - below * NAME_SPACING)
            .max(level + NAME_SPACING);
        write(
            root,
            &series.name,
            font(TEXT),
            colour(series),
            (right + 8, level),
        )?;
    }
    Ok(())
}
