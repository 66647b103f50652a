//! Bundles the page in `OUT_DIR`, from the lock file. Without a working npm the crate still builds,
//! with empty files and the reason in `KEYMOVE_PAGE_FAULT`.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
    process::Command,
};

const MANIFESTS: [&str; 3] = ["package.json", "package-lock.json", "tsconfig.json"];
const BUNDLES: [&str; 2] = ["main.js", "main.css"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=page/src");
    for name in MANIFESTS {
        println!("cargo::rerun-if-changed=page/{name}");
    }
    let work = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let sources = work.join("src");
    if sources.exists() {
        fs::remove_dir_all(&sources)?;
    }
    copy_folder(Path::new("page/src"), &sources)?;
    for name in MANIFESTS {
        fs::write(work.join(name), fs::read(Path::new("page").join(name))?)?;
    }

    if let Err(fault) = bundle(&work) {
        println!("cargo::warning=`keymove serve` will have no page: {fault}");
        println!("cargo::rustc-env=KEYMOVE_PAGE_FAULT={fault}");
        println!("cargo::rerun-if-env-changed=PATH");
        fs::create_dir_all(work.join("dist"))?;
        for name in BUNDLES {
            fs::write(work.join("dist").join(name), "")?;
        }
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}

fn bundle(work: &Path) -> Result<(), String> {
    let install = "ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund";
    npm(work, install)?;
    npm(work, "run bundle")
}

fn npm(work: &Path, arguments: &str) -> Result<(), String> {
    let output = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
        .args(arguments.split(' '))
        .current_dir(work)
        .output()
        .map_err(|error| format!("npm could not be run ({error})"))?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let words: Vec<_> = complaint.split_whitespace().collect();
    Err(format!(
        "`npm {arguments}` failed: {:.400}",
        words.join(" ")
    ))
}
