:- module(depth_limit, [call_with_depth_limit/3]).
:- use_module(library(interpreter), []).
:- meta_predicate call_with_depth_limit(0, +, -).

%!  call_with_depth_limit(:Goal, +Limit, -Result) is nondet.
%   Calls Goal, and fails every call that is nested deeper than Limit. Result is the depth that an answer needed, or
%   depth_limit_exceeded if there is no answer and the limit was met. It interprets the clauses, so it is slow.
%   It reaches the goals inside maplist/2, findall/3 and the like. A built-in or a tabled predicate is one level,
%   but length/2 takes one for each element that it adds to a list of unknown length.
call_with_depth_limit(Goal, Limit, Result) :-
    must_be(integer, Limit),
    ( Limit < 0 -> domain_error(not_less_than_zero, Limit) ; true ),
    Gauge = gauge(_, Limit, 0),
    (   call_cleanup(interpreter:interpret(Goal, limit(Gauge)), Finished = true),
        arg(3, Gauge, Deepest),
        ( Finished == true -> ! ; true ; '$update'(3, Gauge, 0), fail ),
        Result is max(1, Deepest)
    ;   arg(3, Gauge, Deepest), Deepest > Limit, Result = depth_limit_exceeded
    ).
