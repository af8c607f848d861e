// Panics that unwind through destructors, one caught and one not.
struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("dropping {}, panicking: {}", self.0, std::thread::panicking());
    }
}

fn main() {
    let _outer = Noisy("outer");
    let items = vec![1, 2, 3];
    let caught = std::panic::catch_unwind(|| {
        let _inner = Noisy("inner");
        items[std::env::args().count() + 5]
    });
    println!("{:?}", caught.unwrap_err().downcast_ref::<String>());
    std::panic::resume_unwind(Box::new(1));
}
