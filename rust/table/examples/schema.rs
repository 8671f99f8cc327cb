//! Writes the JSON Schema of fight tables into `data/`, for text editors to read.

fn main() -> std::io::Result<()> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/boss_arenas.schema.json");
    std::fs::write(path, format!("{:#}\n", bosskit_table::schema()))
}
