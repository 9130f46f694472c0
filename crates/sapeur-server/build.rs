//! The embedded folders are read by macros, so Cargo has to be told to watch them.

fn main() {
    println!("cargo::rerun-if-changed=locales");
    println!("cargo::rerun-if-changed=web");
}
