//! The host's choice of when predicates get native code.

/// When predicates are compiled to machine code. Their answers, errors and counts of inferences are the same in any
/// case. Without the feature `native`, and on systems other than x86-64 under Linux or Windows, none ever is.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
#[non_exhaustive]
pub enum Native {
    /// Never.
    Off,
    /// Once a predicate has run for long enough to repay it.
    #[default]
    Auto,
    /// At a predicate's first call, which is slower but for long runs.
    Always,
}

impl Native {
    /// The setting that is called `off`, `auto` or `always`.
    pub(crate) fn named(name: &str) -> Option<Native> {
        match name {
            "off" => Some(Native::Off),
            "auto" => Some(Native::Auto),
            "always" => Some(Native::Always),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default)]
#[cfg_attr(not(native), allow(dead_code))]
pub struct NativeSettings {
    pub when: Native,
    /// Native code hands every so many instructions back to their handlers, to test that it can.
    pub leaves_every: Option<usize>,
    /// How many instructions have been kept of predicates that were not known to be hot.
    pub cold_instructions: usize,
}
