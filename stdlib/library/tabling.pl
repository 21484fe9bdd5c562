% Programs import this for table/1, which is built in and only warns.
:- module(tabling, []).
