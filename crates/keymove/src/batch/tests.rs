use std::sync::{Arc, atomic::AtomicUsize, mpsc};

use super::*;

/// Returns each record with the share that did it. Some records are slow.
struct Echo;

impl Job<usize> for Echo {
    type Worker = ();
    type Output = (usize, Share);
    type Error = io::Error;

    fn worker(&self, _: Share) -> io::Result<()> {
        Ok(())
    }

    fn work(&self, (): &mut (), share: Share, record: usize) -> (usize, Share) {
        if record.is_multiple_of(1000) {
            thread::sleep(Duration::from_millis(2));
        }
        (record, share)
    }

    fn weight(_: &Self::Output) -> usize {
        1 << 20
    }
}

fn batch(threads: usize, live: bool, stop: &AtomicBool) -> Batch<'_> {
    Batch {
        threads,
        live,
        stop,
    }
}

fn run(count: usize, threads: usize) -> Vec<(usize, Share)> {
    let mut results = Vec::new();
    let emit = |result| {
        results.push(result);
        Ok(())
    };
    let stop = AtomicBool::new(false);
    assert!(
        batch(threads, false, &stop)
            .run(0..count, &Echo, emit)
            .unwrap()
    );
    results
}

#[test]
fn results_keep_input_order() {
    for (count, threads) in [(0, 2), (5000, 1), (5000, 4)] {
        assert!(
            run(count, threads)
                .iter()
                .map(|result| result.0)
                .eq(0..count)
        );
    }
}

#[test]
fn few_records_divide_all_threads() {
    let threads = |count| run(count, 5).into_iter().map(|result| result.1.threads);
    assert!(threads(1).eq([5]));
    assert_eq!(threads(2).sum::<usize>(), 5);
    assert!(threads(6).all(|threads| threads == 1));
    assert!(run(1, 1)[0].1.alone && !run(2, 1)[0].1.alone);
}

#[test]
fn a_live_record_is_answered_before_the_next_arrives() {
    let (sender, records) = mpsc::channel();
    let stop = AtomicBool::new(false);
    sender.send(1).unwrap();
    let complete = batch(2, true, &stop).run(records.into_iter(), &Echo, |(record, share)| {
        assert_eq!(share.threads, 2);
        match record {
            3 => stop.store(true, Ordering::Relaxed),
            _ => sender.send(record + 1).unwrap(),
        }
        Ok(())
    });
    assert!(!complete.unwrap());
}

#[test]
fn a_failed_output_ends_an_endless_input_that_was_read_only_a_little_ahead() {
    let read = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&read);
    let records = std::iter::repeat_with(move || counter.fetch_add(1, Ordering::Relaxed));
    let stop = AtomicBool::new(false);
    let outcome =
        batch(3, false, &stop).run(records, &Echo, |_| Err(io::ErrorKind::BrokenPipe.into()));
    assert_eq!(outcome.unwrap_err().kind(), io::ErrorKind::BrokenPipe);
    assert!(read.load(Ordering::Relaxed) < 1000);
}
