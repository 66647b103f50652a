//! What has been committed survives the killing of the process.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{env, thread, time::Duration};

use keymove_study::{Effort, Place, Study};
use shakmaty::Chess;

const FILE: &str = "KEYMOVE_TEST_STUDY";

#[test]
#[ignore = "the process that the other test kills"]
fn grow_and_tell() {
    let Some(file) = env::var_os(FILE) else {
        return;
    };
    // Searches this small leave most of the time to the commits.
    let effort = Effort {
        leaf_nodes: Some(30),
        megabytes: 1,
        time: Some(Duration::from_secs(60)),
        ..Effort::default()
    };
    let mut study = Study::open_or_create(file).unwrap();
    let tell = |growth: &keymove_study::Growth| {
        println!("\ncommitted {} {}", growth.positions, growth.nodes)
    };
    study
        .grow(&Place::new(Chess::new()), &effort, &tell)
        .unwrap();
}

#[test]
fn a_hundred_kills_lose_no_committed_result() {
    let folder = tempfile::tempdir().unwrap();
    let (file, mut random) = (
        folder.path().join("killed.study"),
        fastrand::Rng::with_seed(9),
    );
    let mut nodes_before = 0;
    for _ in 0..100 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["grow_and_tell", "--ignored", "--nocapture"])
            .env(FILE, &file)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut commits = lines.filter_map(|line| {
            let (positions, nodes) = line.strip_prefix("committed ")?.split_once(' ')?;
            Some((positions.parse::<u64>().ok()?, nodes.parse::<u64>().ok()?))
        });
        let first = commits.next().unwrap();
        thread::sleep(Duration::from_micros(random.u64(..8000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let (positions, nodes) = commits.last().unwrap_or(first);

        let view = Study::open(&file).unwrap().view(&Chess::new()).unwrap();
        assert!(view.positions >= positions && view.nodes >= nodes_before + nodes);
        nodes_before = view.nodes;
    }
    let db = rusqlite::Connection::open(&file).unwrap();
    let check = db.pragma_query_value(None, "integrity_check", |row| row.get::<_, String>(0));
    assert_eq!(check.unwrap(), "ok");

    // A merge into a new study works every value out afresh.
    let mut killed = Study::open(&file).unwrap();
    let mut copy = Study::open_or_create(folder.path().join("copy.study")).unwrap();
    copy.merge(&mut killed).unwrap();
    let text = |study: &mut Study| study.export(None, None).unwrap()[0].to_string();
    assert_eq!(text(&mut copy), text(&mut killed));
}
