% Programs import this to speed up maplist/N. It is here so that they load.
:- module(apply_macros, []).
