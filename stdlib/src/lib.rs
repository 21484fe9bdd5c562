//! The Prolog libraries of tamm.
