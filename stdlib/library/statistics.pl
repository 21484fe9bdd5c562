:- module(statistics, [time/1, statistics/0]).
:- meta_predicate time(0).

%!  time(:Goal) is nondet.
%   Calls Goal, and prints on standard error the inferences and the time that each answer took.
time(Goal) :-
    usage(Start), Since = since(Start),
    (   catch(call_cleanup(Goal, Last = true), Ball, ( report(Since), throw(Ball) )),
        report(Since),
        ( Last == true -> ! ; true ; usage(Redo), '$update'(1, Since, Redo), fail )
    ;   report(Since), fail
    ).

usage(usage(Wall, Cpu, Inferences)) :- get_time(Wall), statistics(cputime, Cpu), statistics(inferences, Inferences).

report(since(usage(Wall0, Cpu0, Inferences0))) :-
    usage(usage(Wall1, Cpu1, Inferences1)),
    Wall is Wall1 - Wall0, Cpu is Cpu1 - Cpu0, Inferences is Inferences1 - Inferences0,
    ( Wall > 0 -> Share is min(100, round(100 * Cpu / Wall)) ; Share = 100 ),
    ( Cpu > 0 -> Lips is round(Inferences / Cpu) ; Lips = 'Infinite' ),
    flush_output,
    format(user_error, "% ~D inferences, ~3f CPU in ~3f seconds (~d% CPU, ~w Lips)~n",
           [Inferences, Cpu, Wall, Share, Lips]).

%!  statistics is det.
%   Prints on standard error the time, inferences and memory used so far.
statistics :-
    usage(usage(_, Cpu, Inferences)), statistics(memory, [Bytes|_]),
    format(user_error, "% ~3f seconds cpu time for ~D inferences~n% ~D bytes in use~n", [Cpu, Inferences, Bytes]).
