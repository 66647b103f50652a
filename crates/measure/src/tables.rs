//! Checks the endgame tables against outside figures, and times them.

use std::{
    collections::BTreeMap,
    fs,
    hint::black_box,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use keymove_formats::parse_position;
use keymove_tables::{DEFAULT_MEMORY, Effort, Material, Metric, Stats, Tables, Value};
use shakmaty::{
    Board, ByColor, CastlingMode, Chess, Color, FromSetup, Position, Role, Setup, Square,
};

const FILE_PROBES: usize = 50_000;
const MEMORY_PROBE_ROUNDS: usize = 20;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    job: Job,
    /// The folder of tables; those that are missing are built there
    #[arg(long, global = true, value_name = "DIR")]
    tables: Option<PathBuf>,
    /// The threads to build on
    #[arg(long, global = true, value_name = "N", default_value_t = 1)]
    threads: usize,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Check every row of probes.tsv, dtm_histograms.tsv, mutual_zugzwangs.tsv and longest_mates.tsv
    Check {
        /// The folder that holds those files
        figures: PathBuf,
        /// Skip the rows with more men than this
        #[arg(long, value_name = "N", default_value_t = 5)]
        men: usize,
    },
    /// Time generation alone: of all 35 small tables, or of each material given once its conversions are at hand
    Generate { materials: Vec<Material> },
    /// Time random probes from each material's file, and from memory
    Probe { materials: Vec<Material> },
}

pub fn run(args: &Args) -> Result<()> {
    let (tables, effort) = (
        Tables::new(args.tables.clone(), DEFAULT_MEMORY),
        Effort::threads(args.threads),
    );
    match &args.job {
        Job::Check { figures, men } => Checker {
            tables,
            effort,
            men: *men,
        }
        .check_all(figures),
        Job::Generate { materials } => time_generation(&tables, materials, &effort),
        Job::Probe { materials } => materials
            .iter()
            .try_for_each(|&material| time_probes(&tables, material, &effort)),
    }
}

type Row = Vec<String>;

struct Checker<'a> {
    tables: Tables,
    effort: Effort<'a>,
    men: usize,
}

impl Checker<'_> {
    fn check_all(&self, folder: &Path) -> Result<()> {
        let mut histograms = Vec::new();
        let mut wrong = check(&folder.join("probes.tsv"), |row| self.probe(row))?;
        wrong += check(&folder.join("dtm_histograms.tsv"), |row| {
            self.histogram(row, &mut histograms)
        })?;
        let unlisted: usize = histograms
            .iter()
            .flat_map(|(_, sides)| sides.iter())
            .map(BTreeMap::len)
            .sum();
        println!("{unlisted} counts in the tables are not in dtm_histograms.tsv");
        wrong += check(&folder.join("mutual_zugzwangs.tsv"), |row| {
            self.zugzwangs(row)
        })?;
        wrong += check(&folder.join("longest_mates.tsv"), |row| self.longest(row))?;
        ensure!(
            wrong + unlisted == 0,
            "the tables disagree with the figures"
        );
        Ok(())
    }

    fn value(&self, fen: &str) -> Result<Value> {
        Ok(self
            .tables
            .value(&parse_position(fen)?, Metric::Mate, &self.effort)?)
    }

    fn probe(&self, row: &Row) -> Result<Option<bool>> {
        if parse_position(&row[0])?.board().occupied().count() > self.men {
            return Ok(None);
        }
        Ok(Some(self.value(&row[0])? == value(&row[1], &row[2])?))
    }

    /// Ticks the row's count off its material's histogram.
    fn histogram(
        &self,
        row: &Row,
        left: &mut Vec<(Material, ByColor<BTreeMap<Value, u64>>)>,
    ) -> Result<Option<bool>> {
        let material = row[0].parse()?;
        if left.last().is_none_or(|&(last, _)| last != material) {
            left.push((
                material,
                self.tables.stats(material, &self.effort)?.histogram,
            ));
        }
        let counts =
            &mut left.last_mut().context("no material")?.1[Color::from_white(row[1] == "w")];
        Ok(Some(
            counts.remove(&value(&row[2], &row[3])?).unwrap_or(0) == row[4].parse::<u64>()?,
        ))
    }

    fn zugzwangs(&self, row: &Row) -> Result<Option<bool>> {
        let Stats { zugzwangs, .. } = self.tables.stats(row[0].parse()?, &self.effort)?;
        let mut agrees = true;
        for (draws, columns) in [[true, false], [false, true], [false, false]]
            .into_iter()
            .zip(row[1..].chunks(3))
        {
            let is_kind = |white, black| [white, black].map(|value| value == Value::Draw) == draws;
            let images = zugzwangs
                .iter()
                .filter(|it| is_kind(it.values.white, it.values.black))
                .map(|it| it.images);
            agrees &= images.clone().count() == columns[0].parse::<usize>()?
                && images.sum::<u64>() == columns[1].parse::<u64>()?;
            if let Some(board) = columns.get(2).and_then(|fen| fen.split_whitespace().next()) {
                agrees &= is_kind(
                    self.value(&format!("{board} w"))?,
                    self.value(&format!("{board} b"))?,
                );
            }
        }
        Ok(Some(agrees))
    }

    fn longest(&self, row: &Row) -> Result<Option<bool>> {
        let material: Material = row[0].parse()?;
        if material.men() > self.men {
            return Ok(None);
        }
        let table = self.tables.table(material, Metric::Mate, &self.effort)?;
        let longest = table.longest_win(Color::from_white(table.material() == material));
        Ok(Some(
            longest == row[3].parse().ok()
                && (longest.is_none() || self.value(&row[4])? == value("win", &row[3])?),
        ))
    }
}

/// Prints the rows of a file that `agrees` denies, and returns their number. `None` skips a row.
fn check(path: &Path, mut agrees: impl FnMut(&Row) -> Result<Option<bool>>) -> Result<usize> {
    let text = fs::read_to_string(path).with_context(|| path.display().to_string())?;
    let (mut right, mut wrong, mut skipped) = (0, 0, 0);
    for line in text.lines().skip(1) {
        match agrees(&line.split('\t').map(str::to_owned).collect())
            .with_context(|| line.to_owned())?
        {
            Some(true) => right += 1,
            None => skipped += 1,
            Some(false) => {
                wrong += 1;
                println!("disagrees: {line}");
            }
        }
    }
    println!(
        "{}: {right} rows agree, {wrong} disagree, {skipped} skipped",
        path.display()
    );
    Ok(wrong)
}

fn value(result: &str, plies: &str) -> Result<Value> {
    Ok(match result {
        "win" => Value::Win(plies.parse()?),
        "loss" => Value::Loss(plies.parse()?),
        _ => Value::Draw,
    })
}

/// Runs `work`, and returns its wall-clock and processor seconds.
fn timed(work: impl FnOnce() -> Result<()>) -> Result<(f64, f64)> {
    let (wall, processor) = (Instant::now(), cpu_time::ProcessTime::now());
    work()?;
    Ok((
        wall.elapsed().as_secs_f64(),
        processor.elapsed().as_secs_f64(),
    ))
}

fn time_generation(tables: &Tables, materials: &[Material], effort: &Effort) -> Result<()> {
    if materials.is_empty() {
        let empty = Tables::new(None, DEFAULT_MEMORY);
        let (wall, processor) = timed(|| {
            Material::up_to(4)?
                .into_iter()
                .try_for_each(|material| Ok(empty.ending(material, effort).map(drop)?))
        })?;
        println!("35 small tables: {wall:.2} s, {processor:.2} CPU s");
    }
    for &material in materials {
        material
            .conversions()
            .into_iter()
            .try_for_each(|smaller| tables.table(smaller, Metric::Mate, effort).map(drop))?;
        let (wall, processor) = timed(|| Ok(tables.rehearse(material, Metric::Mate, effort)?))?;
        println!("{material}: {wall:.2} s, {processor:.2} CPU s");
    }
    Ok(())
}

fn time_probes(tables: &Tables, material: Material, effort: &Effort) -> Result<()> {
    tables.build(&[material], Metric::Mate, effort)?;
    let file = tables
        .files()?
        .into_iter()
        .find(|file| file.material == material.stronger_first());
    let (table, ending) = (
        file.context("the table was not saved")?.open()?,
        tables.ending(material, effort)?,
    );
    let mut rng = fastrand::Rng::with_seed(0);
    let positions: Vec<_> = std::iter::repeat_with(|| random_position(material, &mut rng))
        .flatten()
        .take(FILE_PROBES)
        .collect();
    let (_, seconds) = timed(|| {
        positions.iter().try_for_each(|it| {
            table
                .probe(it.board(), it.turn())?
                .map(drop)
                .context("no value")
        })
    })?;
    println!(
        "{material}: {:.1} microseconds from the file",
        seconds * 1e6 / FILE_PROBES as f64
    );
    if material.men() <= 4 {
        let mut rounds = positions
            .iter()
            .cycle()
            .take(MEMORY_PROBE_ROUNDS * FILE_PROBES);
        let (_, seconds) = timed(|| {
            rounds.try_for_each(|it| {
                black_box(ending.probe(it.board(), it.turn(), None))
                    .map(drop)
                    .context("no value")
            })
        })?;
        println!(
            "{material}: {:.0} nanoseconds from memory",
            seconds * 1e9 / (MEMORY_PROBE_ROUNDS * FILE_PROBES) as f64
        );
    }
    Ok(())
}

/// The men on random squares, if that is a legal position.
fn random_position(material: Material, rng: &mut fastrand::Rng) -> Option<Chess> {
    let mut board = Board::empty();
    for piece in material
        .pieces()
        .chain(Color::ALL.map(|color| Role::King.of(color)))
    {
        board.set_piece_at(Square::new(rng.u32(..64)), piece);
    }
    let setup = Setup {
        board,
        turn: Color::from_white(rng.bool()),
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Standard)
        .ok()
        .filter(|it| Material::of(it.board()) == Some(material))
}
