% N queens on an N by N board, none attacking another. The list has the row of the queen in each column.
%
%   ?- main.
%   ?- queens(8, Rows).
%   ?- aggregate_all(count, queens(8, _), Count).

:- use_module(library(clpfd)).

queens(N, Rows) :-
    length(Rows, N),
    Rows ins 1..N,
    safe(Rows),
    labeling([ff], Rows).

safe([]).
safe([Row|Rows]) :-
    no_attack(Rows, Row, 1),
    safe(Rows).

% no_attack(+Rows, +Row, +Distance): the first of Rows is Distance columns away from the queen in Row.
no_attack([], _, _).
no_attack([Other|Rows], Row, Distance) :-
    Other #\= Row,
    abs(Other - Row) #\= Distance,
    Next #= Distance + 1,
    no_attack(Rows, Row, Next).

show(Rows) :-
    length(Rows, N),
    forall(between(1, N, Line), show_line(Line, Rows)).

show_line(Line, Rows) :-
    maplist(square(Line), Rows, Squares),
    atomic_list_concat(Squares, ' ', Text),
    writeln(Text).

square(Line, Row, Square) :- ( Row =:= Line -> Square = 'Q' ; Square = '.' ).

main :-
    once(queens(20, Rows)),
    show(Rows).
