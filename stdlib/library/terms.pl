:- module(terms,
          [ variant/2, subsumes/2, subsumes_chk/2, same_functor/2, mapargs/3, mapsubterms/3, numbervars/1, nonground/2,
            term_singletons/2, is_most_general_term/1
          ]).
:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, +, -).

%!  variant(@X, @Y) is semidet.
%   The same as X =@= Y.
variant(X, Y) :- X =@= Y.

%!  subsumes(?General, @Specific) is semidet.
%!  subsumes_chk(@General, @Specific) is semidet.
%   Specific is an instance of General. subsumes/2 also unifies them.
subsumes(General, Specific) :- subsumes_term(General, Specific), General = Specific.
subsumes_chk(General, Specific) :- subsumes_term(General, Specific).

%!  same_functor(?X, ?Y) is semidet.
%   X and Y have the same name and arity.
same_functor(X, Y) :-
    ( nonvar(X) -> functor(X, Name, Arity) ; functor(Y, Name, Arity) ),
    functor(X, Name, Arity), functor(Y, Name, Arity).

%!  mapargs(:Goal, ?X, ?Y) is nondet.
%   X and Y have the same name, and Goal holds for each pair of their arguments.
mapargs(Goal, X, Y) :- same_functor(X, Y), X =.. [_|Xs], Y =.. [_|Ys], maplist(Goal, Xs, Ys).

%!  mapsubterms(:Goal, +Term0, -Term) is det.
%   Term is Term0 with each outermost part for which Goal(Old, New) succeeds replaced. Variables stay.
mapsubterms(Goal, Term0, Term) :-
    (   nonvar(Term0), call(Goal, Term0, New) -> Term = New
    ;   compound(Term0)
    ->  compound_name_arguments(Term0, Name, Args0), maplist(mapsubterms(Goal), Args0, Args),
        compound_name_arguments(Term, Name, Args)
    ;   Term = Term0
    ).

%!  numbervars(?Term) is det.
%   Binds the variables of Term to '$VAR'(0), '$VAR'(1) and so on.
numbervars(Term) :- numbervars(Term, 0, _).

%!  nonground(@Term, -Variable) is semidet.
%   Variable is the first variable of Term.
nonground(Term, Variable) :- term_variables(Term, [Variable|_]).

%!  term_singletons(@Term, -Variables) is det.
%   Variables has those that occur in Term only once.
term_singletons(Term, Variables) :- term_variables(Term, All), include(occurs_once(Term), All, Variables).

occurs_once(Term, Variable) :- occurrences_of_var(Variable, Term, 1).

%!  is_most_general_term(@Term) is semidet.
%   Term is an atom, or a list or compound term of distinct variables.
is_most_general_term(Term) :-
    (   atom(Term) -> true
    ;   ( is_list(Term) -> Parts = Term ; compound(Term), Term =.. [_|Parts] ),
        term_variables(Parts, Variables), Variables == Parts
    ).
