// Times four kinds of work, and prints the value for arbiter calibrate --judge-ms. It reads no input.
use std::collections::BTreeSet;
use std::time::Instant;

fn draw(state: &mut u64) -> u32 {
    *state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
    (*state >> 33) as u32
}

fn branches(state: &mut u64) -> f64 {
    let mut values: Vec<u32> = (0..6_000_000).map(|_| draw(state)).collect();
    values.sort();
    values[1000] as f64
}

fn reals(state: &mut u64) -> f64 {
    (0..20_000_000).map(|_| (-(draw(state) as f64 * 1e-9).sqrt()).exp()).sum()
}

fn memory(state: &mut u64) -> f64 {
    let table: Vec<u32> = (0..1 << 23).map(|_| draw(state)).collect();
    (0..1_500_000).fold(0, |at, i| table[(at + i) % table.len()] as usize) as f64
}

fn containers(state: &mut u64) -> f64 {
    let mut keys = BTreeSet::new();
    for _ in 0..1_500_000 {
        let key = draw(state) % 50_000;
        if !keys.remove(&key) {
            keys.insert(key);
        }
    }
    keys.len() as f64
}

fn main() {
    let kinds: [fn(&mut u64) -> f64; 4] = [branches, reals, memory, containers];
    let times = kinds.map(|work| {
        let start = Instant::now();
        assert!(work(&mut 1) >= 0.0);
        (start.elapsed().as_millis() + 1).to_string()
    });
    println!("{}", times.join(","));
}
