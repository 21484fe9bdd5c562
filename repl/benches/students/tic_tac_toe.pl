% Plain minimax over a board in a list, with library predicates for everything.
:- module(tic_tac_toe, [main/0]).

main :- value([x,e,e,e,e,e,e,e,e], o, A), value([e,x,e,e,e,e,e,e,e], o, B), write(A/B), nl.

line([1,2,3]). line([4,5,6]). line([7,8,9]). line([1,4,7]).
line([2,5,8]). line([3,6,9]). line([1,5,9]). line([3,5,7]).

other(x, o).
other(o, x).

wins(Board, Mark) :- line(Line), forall(member(At, Line), nth1(At, Board, Mark)).

move(Board, Mark, Next) :- append(Before, [e|After], Board), append(Before, [Mark|After], Next).

value(Board, Mark, -1) :- other(Mark, Other), once(wins(Board, Other)).
value(Board, Mark, 0) :- other(Mark, Other), not(wins(Board, Other)), not(member(e, Board)).
value(Board, Mark, Value) :-
    other(Mark, Other), not(wins(Board, Other)),
    setof(Own, reply(Board, Mark, Other, Own), Values), last(Values, Value).

reply(Board, Mark, Other, Own) :- move(Board, Mark, Next), value(Next, Other, Theirs), Own is -Theirs.
