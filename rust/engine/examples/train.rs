//! Rebuilds the weights in `src/player/weights`: those of the variants named, or else all.
//!
//! `cargo run --release -p yukon-engine --example train [VARIANT...]`

use std::error::Error;
use std::path::Path;

use yukon_engine::{Variant, player};

fn games(variant: Variant) -> usize {
    match variant {
        Variant::YUKON => 800_000,
        Variant::RUSSIAN => 400_000,
        _ => 300_000,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut variants = std::env::args()
        .skip(1)
        .map(|name| name.parse())
        .collect::<Result<Vec<_>, _>>()?;
    if variants.is_empty() {
        variants.extend([Variant::YUKON, Variant::RUSSIAN, Variant::SCORPION]);
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/player/weights");
    for variant in variants {
        let report = |won: f32| eprintln!("{variant}: won {:.1}%", 100.0 * won);
        let weights = player::train(variant, games(variant), report);
        std::fs::write(folder.join(format!("{variant}.bin")), weights)?;
    }
    Ok(())
}
