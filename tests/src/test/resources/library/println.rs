// A program on Rust's standard library.
use std::collections::{BTreeMap, HashMap};

fn main() {
    let mut counts = HashMap::new();
    for word in "the quick brown fox jumps over the lazy dog the end".split(' ') {
        *counts.entry(word.to_uppercase()).or_insert(0u32) += 1;
    }
    let sorted: BTreeMap<_, _> = counts.into_iter().collect();
    println!("{sorted:?}");
    let arguments = std::env::args().count();
    println!("{:>10.3} {:e} {:#x}", 1.5f64.powi(arguments as i32 + 4), 1234.5f32, u128::MAX / 7);
    println!("{:?}", "12x".parse::<i32>());
}
