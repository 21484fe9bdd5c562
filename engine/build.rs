//! Decides how the machine passes from one instruction to the next, and whether it has native code.

/// Compiler flags with which a call in last position stays a call.
const KEEP_CALLS: [&str; 4] = ["opt-level=0", "opt-level=1", "sanitizer", "instrument-"];

fn main() {
    println!("cargo::rustc-check-cfg=cfg(tail_calls, native)");
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| std::env::var(name).unwrap_or_default();
    let is_set = |name: &str| std::env::var_os(name).is_some();
    let flags = setting("CARGO_ENCODED_RUSTFLAGS");
    let makes_jumps = matches!(setting("OPT_LEVEL").as_str(), "2" | "3")
        && matches!(setting("CARGO_CFG_TARGET_ARCH").as_str(), "x86_64" | "aarch64")
        && !is_set("CARGO_CFG_DEBUG_ASSERTIONS")
        && !KEEP_CALLS.iter().any(|flag| flags.contains(flag));
    if makes_jumps && !is_set("CARGO_FEATURE_PORTABLE_DISPATCH") {
        println!("cargo::rustc-cfg=tail_calls");
    }
    let has_emitter = setting("CARGO_CFG_TARGET_ARCH") == "x86_64"
        && matches!(setting("CARGO_CFG_TARGET_OS").as_str(), "linux" | "windows");
    if has_emitter && is_set("CARGO_FEATURE_NATIVE") {
        println!("cargo::rustc-cfg=native");
    }
}
