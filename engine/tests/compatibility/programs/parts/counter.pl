:- module(counter, [bump/1, apply_to/2, op(700, xfx, is_at)]).
:- dynamic(count/1).
:- meta_predicate apply_to(1, ?).
count(0).
bump(New) :- retract(count(Old)), New is Old + 1, assertz(count(New)).
apply_to(Goal, X) :- call(Goal, X).
helper(counter).
