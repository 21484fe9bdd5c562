:- module(prolog_code, [comma_list/2, semicolon_list/2]).

%!  comma_list(?Conjunction, ?List) is semidet.
%!  semicolon_list(?Disjunction, ?List) is semidet.
%   List holds the parts of a term that is joined by commas, or by semicolons.
comma_list(Term, List) :- parts(',', Term, List).
semicolon_list(Term, List) :- parts(;, Term, List).

parts(Operator, Term, List) :-
    (   var(Term), is_list(List) -> List = [X|Xs], joined(Xs, X, Operator, Term)
    ;   operands(Term, Operator, List, [])
    ).

joined([], X, _, X).
joined([Y|Ys], X, Operator, Term) :- Term =.. [Operator, X, Rest], joined(Ys, Y, Operator, Rest).

operands(Term, Operator) -->
    (   { compound(Term), compound_name_arguments(Term, Operator, [A, B]) }
    ->  operands(A, Operator), operands(B, Operator)
    ;   [Term]
    ).
