//! An embeddable Prolog.
