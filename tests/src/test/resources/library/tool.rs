// Files, standard input, trait objects, time and exit status through Rust's standard library.
use std::cell::RefCell;
use std::collections::{BinaryHeap, HashSet, VecDeque};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock};
use std::{error::Error, fs, time::Instant};

thread_local!(static LOG: RefCell<Vec<String>> = RefCell::new(Vec::new()));
static LIMIT: OnceLock<u64> = OnceLock::new();

#[derive(Debug, Clone, PartialEq)]
enum Tree { Leaf(f64), Node(Rc<Tree>, char, Rc<Tree>) }

fn evaluate(tree: &Tree) -> f64 {
    match tree {
        Tree::Leaf(value) => *value,
        Tree::Node(left, '+', right) => evaluate(left) + evaluate(right),
        Tree::Node(left, _, right) => evaluate(left).powf(evaluate(right)).sqrt(),
    }
}

fn total(path: &str) -> Result<i64, Box<dyn Error>> {
    let mut sum = 0;
    for line in BufReader::new(fs::File::open(path)?).lines() {
        sum += line?.trim().parse::<i64>()?;
    }
    Ok(sum)
}

fn main() -> Result<(), Box<dyn Error>> {
    let start = Instant::now();
    fs::create_dir("data")?;
    fs::write("data/numbers", "12\n-5\n 40\n")?;
    println!("{:?} {} {:?}", total("data/numbers"), fs::metadata("data/numbers")?.len(), fs::read_to_string("data/numbers")?);
    println!("{}", total("data/none").unwrap_err());
    for entry in fs::read_dir("data")? {
        println!("{:?}", entry?.path());
    }
    println!("{}", fs::copy("data/numbers", "data/more")?);
    fs::remove_dir_all("data")?;

    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let leaf = Rc::new(Tree::Leaf("2.5".parse()?));
    let tree = Tree::Node(leaf.clone(), '^', Rc::new(Tree::Node(leaf.clone(), '+', leaf)));
    writeln!(out, "{tree:#?} = {:.6} {input:?}", evaluate(&tree))?;

    let mut numbers: Vec<u64> = (1..500).map(|i| i * i % LIMIT.get_or_init(|| 211)).collect();
    let distinct: HashSet<_> = numbers.iter().copied().collect();
    let queue: VecDeque<_> = BinaryHeap::from(numbers.clone()).into_sorted_vec().into();
    numbers.sort_by_key(|n| n.count_ones());
    let shared = Arc::new(Mutex::new(numbers));
    shared.lock().unwrap().sort_unstable();
    LOG.with(|log| log.borrow_mut().push("größe ünd text".replace("text", "Wort").to_uppercase()));
    writeln!(out, "{} {:?} {} {:?}", distinct.len(), queue.back(), queue == *shared.lock().unwrap(), LOG.take())?;
    writeln!(out, "{:?} {}", std::env::var("NO_SUCH_VARIABLE"), start.elapsed().as_secs() < 1000)?;
    out.flush()?;
    Err("the end".into())
}
