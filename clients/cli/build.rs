//! `include_dir!` notices a file of the Godot add-on that changes, but not one that is added.

fn main() {
    println!("cargo::rerun-if-changed=../godot/addons/spawnite");
}
