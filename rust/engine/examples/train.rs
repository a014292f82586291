use yukon_engine::Variant;
use yukon_engine::player::{Network, Trainer};

fn main() {
    let a: Vec<String> = std::env::args().collect();
    let variant = Variant::from_name(&a[1]).unwrap();
    let games: usize = a[2].parse().unwrap();
    let rate: f32 = a[3].parse().unwrap();
    let start = a
        .get(5)
        .map(|p| Network::from_bytes(&std::fs::read(p).unwrap()).unwrap());
    let mut trainer = Trainer::new(variant, start, games as u64);
    let n = if rate == 0.0 { 1 } else { 10 };
    for spell in 0..n {
        let won = trainer.train(games / n, rate * (1.0 - spell as f32 / 10.0));
        print!("{won:.3} ");
    }
    println!("work/game {}", trainer.work / games as u64);
    std::fs::write(&a[4], trainer.network.into_bytes()).unwrap();
}
