:- op(800, fx, if), op(700, xfx, then), op(300, xfy, or), op(200, xfy, and).
:- op(900, fy, not).
:- op(100, yf, times), op(700, xfx, [isa, has]).
:- dynamic (fact)/1.
if wet and not_raining or leak then problem.
if kitchen_dry and hall_wet then leak.
rex isa dog.
fact(kitchen_dry). fact(hall_wet).
holds(P) :- fact(P).
holds(A and B) :- holds(A), holds(B).
holds(A or B) :- holds(A) ; holds(B).
holds(P) :- if Condition then P, holds(Condition).
main :-
    ( holds(problem) -> writeln(yes) ; writeln(no) ), not holds(sunny),
    forall(if C then D, ( writeq(if C then D), nl, write_canonical(C), nl )),
    X isa Y, print([X has Y, 3 times times, not not a, - (3 times), (a and b) and c, f(if), if(a, b)]), nl.
