//! Decides how the machine passes from one instruction to the next.

fn main() {
    println!("cargo::rustc-check-cfg=cfg(tail_calls)");
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name: &str| std::env::var(name).unwrap_or_default();
    // Only an optimised build turns a call in last position into a jump; any other returns to a loop.
    let optimised = matches!(setting("OPT_LEVEL").as_str(), "2" | "3");
    let checked = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_some();
    if optimised && !checked && matches!(setting("CARGO_CFG_TARGET_ARCH").as_str(), "x86_64" | "aarch64") {
        println!("cargo::rustc-cfg=tail_calls");
    }
}
