//! Files, faults and limits.

use std::{fs, path::Path, sync::atomic::AtomicBool};

use keymove_tables::{DEFAULT_MEMORY, Effort, Error, Material, Metric, Table, Tables, Value};
use shakmaty::{Board, Color, Square};

fn material(name: &str) -> Material {
    name.parse().unwrap()
}

fn store(folder: &Path) -> Tables {
    Tables::new(Some(folder.to_owned()), DEFAULT_MEMORY)
}

fn build(folder: &Path, name: &str) -> Tables {
    let tables = store(folder);
    tables
        .build(&[material(name)], Metric::Mate, &Effort::threads(2))
        .unwrap();
    tables
}

fn longest_rook_mate(tables: &Tables) -> Option<Value> {
    let ending = tables
        .ending(material("KRvK"), &Effort::threads(1))
        .unwrap();
    ending.probe(&"7K/8/8/8/8/8/2k5/1R6".parse().unwrap(), Color::White, None)
}

#[test]
fn files_answer_as_memory_does_and_pass_verification() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(5));
    for (name, men) in [
        ("KBBvK", "KBBk"),
        ("KRvKN", "Knkr"),
        ("KRvKN", "KRkn"),
        ("KPvK", "Kkp"),
    ] {
        let tables = build(folder.path(), name);
        let memory = Tables::new(None, DEFAULT_MEMORY)
            .ending(material(name), &Effort::threads(1))
            .unwrap();
        let file = tables
            .files()
            .unwrap()
            .into_iter()
            .find(|file| file.material == material(name))
            .unwrap();
        let table = file.open().unwrap();
        for _ in 0..2000 {
            let mut board = Board::empty();
            for piece in men.chars().filter_map(shakmaty::Piece::from_char) {
                board.set_piece_at(Square::new(rng.u32(..64)), piece);
            }
            let turn = Color::from_white(rng.bool());
            if Material::of(&board).map(Material::stronger_first) == Some(material(name)) {
                assert_eq!(
                    table.probe(&board, turn).unwrap(),
                    memory.probe(&board, turn, None),
                    "{board}"
                );
            }
        }
        store(folder.path())
            .verify(&file, true, &Effort::threads(2))
            .unwrap();
    }
}

#[test]
fn a_file_of_format_1_still_opens_with_every_value_right() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("KPvK.kdtm"),
        include_bytes!("data/KPvK.kdtm"),
    )
    .unwrap();
    let tables = store(folder.path());
    tables
        .verify(&tables.files().unwrap()[0], true, &Effort::threads(1))
        .unwrap();
}

#[test]
fn a_damaged_file_is_reported_and_built_again() {
    let folder = tempfile::tempdir().unwrap();
    build(folder.path(), "KRvK");
    build(folder.path(), "KQvK");
    let path = folder.path().join("KRvK.kdtm");
    let sound = fs::read(&path).unwrap();
    let places = (0..40)
        .chain((40..sound.len()).step_by(sound.len() / 20))
        .chain([sound.len() - 1]);
    let altered =
        places.map(|place| [&sound[..place], &[sound[place] ^ 4], &sound[place + 1..]].concat());
    let cut = [0, 10, 100, sound.len() / 2, sound.len() - 1].map(|length| sound[..length].to_vec());
    let others = [
        [&sound[..], b"\n"].concat(),
        fs::read(folder.path().join("KQvK.kdtm")).unwrap(),
    ];
    for bytes in altered.chain(cut).chain(others) {
        fs::write(&path, &bytes).unwrap();
        let tables = store(folder.path());
        assert_eq!(longest_rook_mate(&tables), Some(Value::Win(31)));
        assert!(tables.take_notices()[0].contains("KRvK.kdtm is damaged"));
        fs::write(&path, &bytes).unwrap();
        assert_eq!(build(folder.path(), "KRvK").take_notices().len(), 1);
        assert_eq!(fs::read(&path).unwrap(), sound);
    }
}

#[test]
fn two_builders_leave_whole_files_and_clear_what_a_kill_left() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(".unfinished-abc"), "half a table").unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| build(folder.path(), "KPvK"));
        build(folder.path(), "KPvK");
    });
    let tables = store(folder.path());
    for file in tables.files().unwrap() {
        tables.verify(&file, false, &Effort::threads(1)).unwrap();
    }
    assert_eq!(
        fs::read_dir(folder.path()).unwrap().count(),
        5 + 1,
        "five tables and the lock"
    );
    assert_eq!(
        Table::open(&folder.path().join("KPvK.kdtm"))
            .unwrap()
            .longest_win(Color::White),
        Some(55)
    );
}

#[test]
fn a_folder_that_cannot_be_written_still_lets_probes_answer() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (tables, effort) = (store(&file.path().join("tables")), Effort::threads(1));
    assert!(
        tables
            .table(material("KQvK"), Metric::Mate, &effort)
            .is_ok()
    );
    assert!(tables.take_notices()[0].contains("memory only"));
    assert_eq!(longest_rook_mate(&tables), Some(Value::Win(31)));
    assert!(matches!(
        tables.build(&[material("KQvK")], Metric::Mate, &effort),
        Err(Error::Io { .. })
    ));
}

#[test]
fn the_memory_cap_refuses_or_forgets() {
    let (tables, effort) = (Tables::new(None, 8 << 20), Effort::threads(1));
    assert!(matches!(
        tables.ending(material("KRPvKR"), &effort),
        Err(Error::Memory { .. })
    ));
    for name in ["KQvKR", "KBNvK", "KRvKN"] {
        tables.ending(material(name), &effort).unwrap();
        assert_eq!(tables.seconds_until_ready(material(name)), 0.0);
    }
    assert!(tables.seconds_until_ready(material("KQvKR")) > 0.0);
}

#[test]
fn a_stop_flag_or_deadline_gives_up() {
    let (tables, stop) = (Tables::new(None, DEFAULT_MEMORY), AtomicBool::new(true));
    let flagged = Effort {
        stop: Some(&stop),
        ..Effort::threads(1)
    };
    let late = Effort {
        deadline: Some(std::time::Instant::now()),
        ..Effort::threads(1)
    };
    for effort in [flagged, late] {
        assert!(matches!(
            tables.ending(material("KBBvKN"), &effort),
            Err(Error::Stopped)
        ));
    }
}
