//! Search programs and checkers.
