// A program without the standard library, on `alloc` and `core::fmt`.
#![no_std]
#![no_main]
extern crate alloc;

use alloc::{boxed::Box, collections::BTreeMap, format, string::String, vec::Vec};
use core::alloc::{GlobalAlloc, Layout};
use core::fmt::{Debug, Write};

#[link(name = "c")]
extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(pointer: *mut u8);
    fn write(descriptor: i32, bytes: *const u8, count: usize) -> isize;
    fn abort() -> !;
}

struct Malloc;
unsafe impl GlobalAlloc for Malloc {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        aligned_alloc(layout.align(), layout.size())
    }
    unsafe fn dealloc(&self, pointer: *mut u8, _: Layout) {
        free(pointer)
    }
}
#[global_allocator]
static ALLOCATOR: Malloc = Malloc;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { abort() }
}

#[no_mangle]
extern "C" fn rust_eh_personality() {}

#[no_mangle]
extern "C" fn _Unwind_Resume() -> ! {
    unsafe { abort() }
}

#[no_mangle]
extern "C" fn main(arguments: i32, _: *const *const u8) -> i32 {
    let mut numbers: Vec<i64> = (0..60).map(|i| (i * 7919 + arguments as i64) % 101 - 50).collect();
    numbers.sort();
    let names: BTreeMap<i64, String> = numbers.iter().map(|&n| (n, format!("{n:+04}"))).collect();
    let items: [Box<dyn Debug>; 3] = [Box::new(names), Box::new(0.1 + 0.2 * arguments as f64), Box::new(Some("é\n"))];
    let mut text = String::new();
    for item in &items {
        let _ = writeln!(text, "{item:?}");
    }
    unsafe { write(1, text.as_ptr(), text.len()) };
    0
}
