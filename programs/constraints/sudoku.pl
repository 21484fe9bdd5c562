% Sudoku: each row, column and box has the digits 1 to 9.
%
%   ?- main.
%   ?- puzzle(Rows), sudoku(Rows), maplist(writeln, Rows).

:- use_module(library(clpfd)).

sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    maplist(all_distinct, Rows),
    maplist(all_distinct, Columns),
    maplist(all_distinct, Boxes),
    labeling([ff], Cells).

boxes([], []).
boxes([Top, Middle, Bottom|Rows], Boxes) :-
    band(Top, Middle, Bottom, Boxes, Below),
    boxes(Rows, Below).

% band(+Top, +Middle, +Bottom, -Boxes, ?Rest): Boxes has those of three rows, and then Rest.
band([], [], [], Rest, Rest).
band([A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom], [[A,B,C,D,E,F,G,H,I]|Boxes], Rest) :-
    band(Top, Middle, Bottom, Boxes, Rest).

puzzle([[2,_,_, 5,_,6, _,_,_],
        [_,_,1, _,3,_, _,7,_],
        [_,_,5, _,_,_, _,_,_],
        [8,_,_, 6,_,_, _,_,9],
        [_,6,_, 3,5,_, _,_,_],
        [_,_,_, _,4,_, _,8,_],
        [_,_,_, 8,_,3, _,_,_],
        [5,_,_, _,_,9, 8,_,6],
        [_,_,9, _,_,_, 4,_,_]]).

main :-
    puzzle(Rows),
    once(sudoku(Rows)),
    maplist(writeln, Rows).
