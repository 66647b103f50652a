//! How often the method applies in a file.

use std::{collections::BTreeMap, path::Path};

use anyhow::Result;
use cpu_time::ProcessTime;
use keymove::tempo::{pawn_endings, theory::Analyst};
use keymove_formats::Reader;

pub fn report(path: &Path) -> Result<()> {
    let (started, mut analyst) = (ProcessTime::now(), Analyst::new());
    // For each kind of answer, the positions and the records that have it.
    let mut counts = BTreeMap::<&str, (u64, u64)>::new();
    let (mut records, mut bad) = (0, 0);
    for record in Reader::open(path)? {
        let Ok(record) = record else {
            bad += 1;
            continue;
        };
        records += 1;
        let mut kinds = Vec::new();
        for (_, position) in pawn_endings(&record) {
            kinds.push("all pawn endings");
            match analyst.analyse(&position) {
                Ok(ending) if ending.has_spare_moves() => {
                    kinds.extend(["applies", "applies, with spare moves"])
                }
                Ok(_) => kinds.push("applies"),
                Err(refusal) => kinds.push(refusal.kind()),
            }
        }
        kinds.sort_unstable();
        for run in kinds.chunk_by(|a, b| a == b) {
            let count = counts.entry(run[0]).or_default();
            *count = (count.0 + run.len() as u64, count.1 + 1);
        }
    }
    let seconds = started.elapsed().as_secs_f64();
    println!(
        "{}: {records} records and {bad} bad ones in {seconds:.1} CPU s",
        path.display()
    );
    for (kind, (positions, records)) in counts {
        println!("  {kind:26}{positions:8} positions in {records:6} records");
    }
    Ok(())
}
