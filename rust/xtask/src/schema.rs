//! The JSON Schema of fight tables, as the file that text editors read.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::root;

pub fn write() -> Result<()> {
    fs::write(path(), text())?;
    println!("Wrote {}", path().display());
    Ok(())
}

fn path() -> PathBuf {
    root().join("data/boss_arenas.schema.json")
}

fn text() -> String {
    format!("{:#}\n", bosskit_table::schema())
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_schema_file_matches_the_types() {
        let file = std::fs::read_to_string(super::path()).expect("the schema is checked in");
        assert!(file.lines().eq(super::text().lines()), "run `cargo xtask schema`");
    }
}
