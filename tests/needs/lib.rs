//! Attributes that mark a test as ignored where this machine lacks what it needs. Rust's test runner
//! cannot skip a test that has started, so this is decided when the test is compiled.

use std::{path::Path, process::Command};

use proc_macro::TokenStream;

/// `#[needs::shared("games")]`: a folder of `../shared`, beside the checkout.
#[proc_macro_attribute]
pub fn shared(folder: TokenStream, test: TokenStream) -> TokenStream {
    let folder = format!("../shared/{}", folder.to_string().trim_matches('"'));
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    ignore_unless(checkout.join(&folder).exists(), &folder, test)
}

/// `#[needs::git("2.44")]`: that version of git, or a later one.
#[proc_macro_attribute]
pub fn git(version: TokenStream, test: TokenStream) -> TokenStream {
    let numbers = |text: &str| -> Vec<u32> {
        text.split(['.', ' ', '\n']).filter_map(|part| part.parse().ok()).collect()
    };
    let wanted = version.to_string().replace('"', "");
    let installed = Command::new("git").arg("--version").output().map(|output| output.stdout);
    let installed = numbers(&String::from_utf8_lossy(&installed.unwrap_or_default()));
    ignore_unless(installed >= numbers(&wanted), &format!("git {wanted}"), test)
}

fn ignore_unless(is_present: bool, need: &str, test: TokenStream) -> TokenStream {
    let attribute = if is_present { String::new() } else { format!("#[ignore = \"needs {need}\"]") };
    attribute.parse::<TokenStream>().into_iter().chain([test]).collect()
}
