% Programs import this for phrase_from_file/2,3, which library(pio) has.
:- module(pure_input, []).
