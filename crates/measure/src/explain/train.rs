//! Fitting the rating's trees by gradient boosting.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use forust_ml::{GradientBooster, Matrix, objective::ObjectiveType, tree::Tree as Learned};
use keymove::explain::rating::{Evidence, Forest, Source, Tree};

use super::{Puzzles, root_mean_square};

const WEIGHTS: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/../keymove/src/explain/rating/forest.bin"
);
/// One puzzle in this many is held out.
const HELD_OUT_DIVISOR: usize = 10;
/// The trees times the learning rate: more trees take smaller steps.
const TOTAL_STEP: f32 = 49.0;
const MAX_STEP: f32 = 0.2;
const MAX_DEPTH: usize = 6;
const LEAST_PUZZLES_IN_LEAF: f32 = 30.0;
const SHRINKAGE: f32 = 30.0;
const FEATURES_PER_TREE: f64 = 0.3;

const MODELS: [Source; 3] = [Source::Mater, Source::Productions, Source::Chunks];
const BOARD: [Source; 3] = [Source::Themes, Source::Position, Source::Moves];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    puzzles: Puzzles,
    /// The number of trees
    #[arg(long, default_value_t = 700)]
    trees: usize,
    /// Write nothing, and print the held-out RMSE with and without each kind of feature
    #[arg(long)]
    ablate: bool,
    /// Where to write the weights
    #[arg(short, long, default_value = WEIGHTS, hide_default_value = true)]
    output: PathBuf,
}

struct Sample {
    evidence: Evidence,
    rating: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut samples = Vec::new();
    args.puzzles.explain(|puzzle, explanation| {
        let evidence = Evidence::of(&explanation.solution.position, explanation.solution.line());
        let rating = puzzle.rating.map(f64::from);
        samples.extend(
            evidence
                .zip(rating)
                .map(|(evidence, rating)| Sample { evidence, rating }),
        );
    })?;
    ensure!(
        samples.len() >= HELD_OUT_DIVISOR,
        "too few rated mates: {}",
        samples.len()
    );
    fastrand::Rng::with_seed(0).shuffle(&mut samples);
    let (held_out, training) = samples.split_at(samples.len() / HELD_OUT_DIVISOR);
    println!(
        "{} puzzles to fit, {} held out",
        training.len(),
        held_out.len()
    );

    let trial = |name: &str, sources: &[Source]| -> Result<Forest> {
        let forest = fit(training, sources, args.trees)?;
        let error =
            |sample: &Sample| Some(forest.predict(&sample.evidence.values)? - sample.rating);
        let errors: Vec<_> = held_out.iter().filter_map(error).collect();
        println!("{name:28} RMSE {:.1}", root_mean_square(&errors));
        Ok(forest)
    };
    let everything = [MODELS, BOARD].concat();
    let forest = trial("everything", &everything)?;
    if !args.ablate {
        return fs::write(&args.output, forest.to_bytes())
            .with_context(|| format!("cannot write {}", args.output.display()));
    }
    trial("length alone", &[])?;
    trial("length and the three models", &MODELS)?;
    trial("all but the three models", &BOARD)?;
    for &source in &everything {
        trial(&format!("length and {source:?}"), &[source])?;
        let others: Vec<_> = everything
            .iter()
            .copied()
            .filter(|&other| other != source)
            .collect();
        trial(&format!("all but {source:?}"), &others)?;
    }
    Ok(())
}

/// Fits to the length and the features from these sources.
fn fit(samples: &[Sample], sources: &[Source], trees: usize) -> Result<Forest> {
    let layout = &samples[0].evidence;
    let is_used = |&index: &usize| {
        layout
            .source(index)
            .is_some_and(|source| source == Source::Length || sources.contains(&source))
    };
    let features: Vec<_> = (0..layout.values.len()).filter(is_used).collect();
    let column = |&index: &usize| {
        samples
            .iter()
            .map(move |sample| f64::from(sample.evidence.values[index]))
    };
    let columns: Vec<_> = features.iter().flat_map(column).collect();
    let ratings: Vec<_> = samples.iter().map(|sample| sample.rating).collect();

    let mut booster = GradientBooster::default()
        .set_objective_type(ObjectiveType::SquaredLoss)
        .set_iterations(trees)
        .set_learning_rate((TOTAL_STEP / trees as f32).min(MAX_STEP))
        .set_max_depth(MAX_DEPTH)
        .set_max_leaves(Forest::MAX_LEAVES)
        .set_min_leaf_weight(LEAST_PUZZLES_IN_LEAF)
        .set_l2(SHRINKAGE)
        .set_colsample_bytree(FEATURES_PER_TREE.max(1.0 / features.len() as f64))
        .set_parallel(false);
    booster.fit_unweighted(
        &Matrix::new(&columns, samples.len(), features.len()),
        &ratings,
        None,
    )?;

    let mut trees = vec![Tree::Leaf(booster.base_score)];
    trees.extend(booster.trees.iter().map(|tree| convert(tree, 0, &features)));
    Forest::new(layout.values.len(), &trees)
        .context("the trees do not fit the format of the weights")
}

fn convert(learned: &Learned, index: usize, features: &[usize]) -> Tree {
    let node = &learned.nodes[index];
    if node.is_leaf {
        return Tree::Leaf(node.weight_value.into());
    }
    let branches =
        [node.left_child, node.right_child].map(|child| convert(learned, child, features));
    Tree::Split(
        features[node.split_feature],
        node.split_value.ceil() as i16,
        Box::new(branches),
    )
}
