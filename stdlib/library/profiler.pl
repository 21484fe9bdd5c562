:- module(profiler, [profile/1]).
% After an interrupt there is no time left to load them.
:- use_module(library(aggregate)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- meta_predicate profile(0).

%!  profile(:Goal) is semidet.
%   Calls Goal once, and lists the predicates whose clauses made most of the inferences. The counts are estimates from
%   samples, and the same in every run. The list also comes if Goal fails or is interrupted. It turns the debugger off.
profile(Goal) :-
    nodebug,
    setup_call_cleanup('$start_profile', once(Goal), ( '$end_profile'(Counts), report(Counts) )).

report([]) :- !, format("~NThe goal was too short to profile.~n").
report(Counts) :-
    aggregate_all(sum(Count), member(count(Count, _, _), Counts), Total),
    sort(0, @>=, Counts, Ranked),
    format("~N~tShare~6|~tInferences~20|  Predicate~n"),
    forall(limit(15, member(Row, Ranked)), row(Row, Total)).

row(count(Count, Predicate, Place), Total) :-
    Share is 100 * Count / Total,
    format("~t~1f%~6|~t~D~20|  ~q", [Share, Count, Predicate]),
    ( Place == "" -> nl ; format("~t~48| ~w~n", [Place]) ).
