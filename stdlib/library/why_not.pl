:- module(why_not, [why_not/1]).
:- use_module(library(why_not/account)).
:- use_module(library(why_not/watch)).
:- meta_predicate why_not(0).

%!  why_not(:Goal) is det.
%   Runs Goal, and prints why it has no answer: the likeliest causes, each with its place and the values that it met.
%   If Goal succeeds or raises an error it says so, and if Goal does not end it stops it and names the recursion.
%   It binds nothing and drops what Goal writes to the current output, but what Goal asserts stays.
%
%   ?- why_not(( member(X, [1, 2]), X > 2 )).
%   member(A, [1, 2]), A>2 fails. The likeliest cause:
%   1. in the query: this test never held, in 2 tries
%      It was 1>2, and 2>2.
%   true.
why_not(Goal) :-
    strip_module(Goal, Module, Plain), must_be(callable, Plain),
    \+ \+ ( watch_goal(Module:Plain, Outcome, Run), print_account(Outcome, Plain, Run) ).
