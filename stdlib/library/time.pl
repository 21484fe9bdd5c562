% Programs import this for call_with_time_limit/2, which is built in.
:- module(time, []).
