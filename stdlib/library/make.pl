% Programs import this for make/0, which is built in.
:- module(make, []).
