:- module(sort, [predsort/3]).
:- meta_predicate predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is semidet.
%   Sorts by Compare(Order, X, Y), which gives <, > or =. Of elements that are =, only the first stays.
predsort(Compare, List, Sorted) :-
    length(List, Length),
    ( Length =:= 0 -> Sorted = [] ; sort_front(Length, Compare, List, _, Result) -> Sorted = Result ).

sort_front(Length, Compare, List, Rest, Sorted) :-
    (   Length =:= 1 -> List = [X|Rest], Sorted = [X]
    ;   Half is Length // 2, Others is Length - Half,
        sort_front(Half, Compare, List, Middle, Left), sort_front(Others, Compare, Middle, Rest, Right),
        merged(Left, Right, Compare, Sorted)
    ).

merged([], Ys, _, Ys).
merged([X|Xs], Ys, Compare, Sorted) :- merged(Ys, X, Xs, Compare, Sorted).

merged([], X, Xs, _, [X|Xs]).
merged([Y|Ys], X, Xs, Compare, Sorted) :-
    call(Compare, Order, X, Y),
    (   Order = (<) -> Sorted = [X|Rest], merged(Xs, [Y|Ys], Compare, Rest)
    ;   Order = (>) -> Sorted = [Y|Rest], merged(Ys, X, Xs, Compare, Rest)
    ;   Order = (=), merged(Ys, X, Xs, Compare, Sorted)
    ).
