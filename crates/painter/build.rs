fn main() {
    // `include_dir!` doesn't notice a change.
    println!("cargo::rerun-if-changed=../../themes");
}
