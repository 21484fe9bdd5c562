% Takes expressions and formulas apart, into linear comparisons and constraints that each have one function.
:- module(clpfd_expressions, []).
:- export([post_nonlinear/4, reify/2, fd_term/1, fd_terms/1, truth_table/2, set_ends/2, plus_term/3]).
:- use_module([library(clpfd), library(clpfd/sets)]).

fd_term(Term) :- ( var(Term) -> true ; integer(Term) -> true ; type_error(integer, Term) ).

fd_terms(List) :- ( is_list(List) -> each_fd_term(List) ; must_be(list, List) ).

each_fd_term([]).
each_fd_term([Term|Terms]) :- fd_term(Term), each_fd_term(Terms).

% '$fd_post'/4 calls this for what is not plainly linear, once it has checked the expressions.
post_nonlinear(Name, Left, Right, Truth) :-
    (   Truth == 1 -> enforce(Name, Left, Right)
    ;   linear(Left, A, guarded, Conditions, More), linear(Right, B, guarded, More, []),
        (   Conditions == [] -> '$fd_post'(Name, A, B, Truth)
        ;   '$fd_post'(Name, A, B, Holds), all_true([Holds|Conditions], Truth)
        )
    ).

enforce(Name, Left, Right) :-
    integer(Right), is_distance(Left, X, Y), refused(Name, Right, Low, High), !, '$fd_add'(apart, [X, Y, Low, High]).
enforce(Name, Left, Right) :-
    integer(Left), is_distance(Right, _, _), mirrored(Name, Other), !, enforce(Other, Right, Left).
enforce(Name, Left, Right) :-
    (   Name == (#=), is_simple(Left), is_function(Right) -> function(Right, Left, plain, _, _)
    ;   Name == (#=), is_simple(Right), is_function(Left) -> function(Left, Right, plain, _, _)
    ;   linear(Left, A, plain, _, _), linear(Right, B, plain, _, _), '$fd_post'(Name, A, B, 1)
    ).

is_distance(Term, X, Y) :-
    nonvar(Term), Term = abs(Difference), nonvar(Difference), Difference = X - Y, is_simple(X), is_simple(Y), X \== Y.

% The distances that a comparison with an integer rules out.
refused(#\=, Distance, Distance, Distance) :- Distance >= 0.
refused(#>, Distance, 0, Distance) :- Distance >= 0.
refused(#>=, Distance, 0, High) :- Distance > 0, High is Distance - 1.

mirrored(#\=, #\=).
mirrored(#<, #>).
mirrored(#=<, #>=).

is_simple(Term) :- ( var(Term) -> true ; integer(Term) ).

% Its own rule can put the result straight into the other side of an equation.
is_function(Term) :-
    compound(Term), ( Term = A * B -> var(A), var(B) ; \+ memberchk(Term, [_ + _, _ - _, -(_), #(_), ?(_)]) ).

% Linear is the expression with a new variable for each part that is not linear. If Mode is guarded, a function that has
% no value is given some other operands, and the list gets a truth value that says whether it had one.
linear(Term, Term, _) --> { is_simple(Term) }, !.
linear(?(Term), Term, _) --> !, { fd_term(Term) }.
linear(#(Term), Term, _) --> !, { fd_term(Term) }.
linear(A + B, Sum, Mode) --> !, linear(A, X, Mode), linear(B, Y, Mode), { folded(X, Y, X + Y, Sum) }.
linear(A - B, Difference, Mode) --> !, linear(A, X, Mode), linear(B, Y, Mode), { folded(X, Y, X - Y, Difference) }.
linear(-A, Negation, Mode) --> !, linear(A, X, Mode), { folded(X, 0, -X, Negation) }.
linear(A * B, Product, Mode) --> !, linear(A, X, Mode), linear(B, Y, Mode), { product(X, Y, Product) }.
linear(Term, Result, Mode) --> function(Term, Result, Mode).

folded(X, Y, Term, Result) :- ( integer(X), integer(Y) -> Result is Term ; Result = Term ).

product(X, Y, Product) :-
    (   integer(X) -> scaled(Y, X, Product)
    ;   integer(Y) -> scaled(X, Y, Product)
    ;   named(X, A), ( X == Y -> B = A ; named(Y, B) ), apply_function(*, [A, B], Product)
    ).

% The factor goes down to the leaves, so that no product is inside another.
scaled(Term, Factor, Factor * Term) :- var(Term), !.
scaled(Term, Factor, Product) :- integer(Term), !, Product is Factor * Term.
scaled(A + B, Factor, X + Y) :- scaled(A, Factor, X), scaled(B, Factor, Y).
scaled(A - B, Factor, X - Y) :- scaled(A, Factor, X), scaled(B, Factor, Y).
scaled(-A, Factor, -X) :- scaled(A, Factor, X).
scaled(Inner * Var, Factor, Product * Var) :- Product is Inner * Factor.

named(Linear, Var) :- ( is_simple(Linear) -> Var = Linear ; '$fd_post'(#=, Var, Linear, 1) ).

function(Term, Result, Mode) -->
    { Term =.. [Name|Expressions] },
    operands(Expressions, Operands, Mode),
    ( { Mode == guarded, needs(Name, Needs) } -> guard(Needs, Operands, Safe) ; { Safe = Operands } ),
    { apply_function(Name, Safe, Result) }.

operands([], [], _) --> [].
operands([Term|Terms], [Var|Vars], Mode) -->
    linear(Term, Linear, Mode), { named(Linear, Var) }, operands(Terms, Vars, Mode).

% What a function needs in order to have a value, if it does not always have one.
needs(//, divisor).
needs(div, divisor).
needs(mod, divisor).
needs(rem, divisor).
needs(rdiv, factor).
needs(^, exponent).

guard(divisor, [X, Y], [X, Safe]) -->
    { reify(Y #\= 0, Has) }, ( { Has == 1 } -> { Safe = Y } ; { Safe #= Y + 1 - Has }, [Has] ).
guard(factor, [X, Y], [X, Safe]) --> { reify(X mod Y #= 0, Has), Safe #= (Y - 1) * Has + 1 }, [Has].
guard(exponent, [X, Y], [X, Safe]) -->
    (   { fd_inf(Y, Least), integer(Least), Least >= 0 } -> { Safe = Y }
    ;   { reify(Y #>= 0 #\/ X in -1 \/ 1, Has), Safe #= Y * Has }, [Has]
    ).

apply_function(*, [X, Y], Z) :- X == Y, !, apply_function(^, [X, 2], Z).
apply_function(rdiv, [X, Y], Z) :- !, Y #\= 0, '$fd_add'(*, [Z, Y, X]).
apply_function(<<, [X, Y], Z) :- integer(Y), Y >= 0, !, Factor is 1 << Y, apply_function(*, [X, Factor], Z).
apply_function(>>, [X, Y], Z) :-
    integer(Y), Y >= 0, var(X), !, Divisor is 1 << Y, apply_function(div, [X, Divisor], Z).
apply_function(Name, Operands, Z) :-
    append(Operands, [Z], Args),
    (   has_rule(Name) -> '$fd_add'(Name, Args)
    ;   Term =.. [Name|Operands], '$fd_add'(goal, [clpfd_expressions:evaluate(Term, Z)|Args])
    ).

has_rule(*).
has_rule(//).
has_rule(div).
has_rule(mod).
has_rule(rem).
has_rule(^).
has_rule(abs).
has_rule(min).
has_rule(max).

evaluate(Term, Result) :- ( ground(Term) -> Result is Term ; true ).

% Truth is 1 if the formula holds, and 0 if not.
reify(Formula, Truth) :-
    ( acyclic_term(Formula) -> truth(Formula, Truth) ; domain_error(clpfd_reifiable_expression, Formula) ).

truth(Var, Truth) :- var(Var), !, Truth = Var, '$fd_restrict'(Var, [0-1]).
truth(0, Truth) :- !, Truth = 0.
truth(1, Truth) :- !, Truth = 1.
truth(?(Var), Truth) :- !, fd_term(Var), truth(Var, Truth).
truth(#(Var), Truth) :- !, fd_term(Var), truth(Var, Truth).
truth(A #= B, Truth) :- !, '$fd_post'(#=, A, B, Truth).
truth(A #\= B, Truth) :- !, '$fd_post'(#\=, A, B, Truth).
truth(A #< B, Truth) :- !, '$fd_post'(#<, A, B, Truth).
truth(A #> B, Truth) :- !, '$fd_post'(#>, A, B, Truth).
truth(A #=< B, Truth) :- !, '$fd_post'(#=<, A, B, Truth).
truth(A #>= B, Truth) :- !, '$fd_post'(#>=, A, B, Truth).
truth(Var in Domain, Truth) :- !, fd_term(Var), range_to_fdset(Domain, Set), membership(Var, Set, Truth).
truth(Var in_set Set, Truth) :- !, fd_term(Var), membership(Var, Set, Truth).
truth(tuples_in(Tuples, Rows), Truth) :-
    !, must_be(list(list), Tuples), maplist(fd_terms, Tuples), must_be(list(list(integer)), Rows),
    maplist(tuple_truth(Rows), Tuples, Truths), all_true(Truths, Truth).
truth(#\ P, Truth) :- !, ( integer(Truth) -> Not is 1 - Truth, truth(P, Not) ; truth(P, A), gate(#\, A, 1, Truth) ).
truth(P #<== Q, Truth) :- !, truth(Q #==> P, Truth).
truth(P #<==> Q, Truth) :- Truth == 1, !, ( var(Q) -> truth(Q, A), truth(P, A) ; truth(P, A), truth(Q, A) ).
truth(P #/\ Q, Truth) :- Truth == 1, !, truth(P, 1), truth(Q, 1).
truth(P #\/ Q, Truth) :-
    choices(P #\/ Q, Subject, Values, []), !,
    Subject = for(Var), list_to_fdset(Values, Set), membership(Var, Set, Truth).
truth(Formula, Truth) :-
    (   compound(Formula), compound_name_arguments(Formula, Name, [P, Q]), truth_table(Name, _)
    ->  truth(P, A), truth(Q, B), gate(Name, A, B, Truth)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

% Bit 2*A + B is the value for A and B.
truth_table(#/\, 0b1000).
truth_table(#\/, 0b1110).
truth_table(#\, 0b0110).
truth_table(#==>, 0b1011).
truth_table(#<==>, 0b1001).

gate(Name, A, B, Truth) :-
    truth_table(Name, Table), '$fd_restrict'(Truth, [0-1]), '$fd_add'(gate, [A, B, Truth, Table]).

% The formula only offers these values for one variable, which Subject holds as for(Var).
choices(Formula, _) --> { var(Formula) }, !, { fail }.
choices(P #\/ Q, Subject) --> choices(Q, Subject), choices(P, Subject).
choices(A #= B, Subject) -->
    { ( integer(A) -> Own = B, Value = A ; Own = A, Value = B ), var(Own), integer(Value) },
    { ( var(Subject) -> Subject = for(Own) ; Subject == for(Own) ) }, [Value].

membership(Var, Set, Truth) :-
    set_ends(Set, Ends), '$fd_restrict'(Truth, [0-1]), '$fd_add'(is_member, [Var, Truth|Ends]).

set_ends([], []).
set_ends([Low-High|Set], [Low, High|Ends]) :- set_ends(Set, Ends).

tuple_truth(Rows, Tuple, Truth) :-
    include(same_length(Tuple), Rows, Fitting), maplist(row_truth(Tuple), Fitting, Truths),
    foldl(plus_term, Truths, 0, Sum), '$fd_post'(#>, Sum, 0, Truth).

row_truth(Tuple, Row, Truth) :- maplist(equal_truth, Tuple, Row, Truths), all_true(Truths, Truth).

equal_truth(A, B, Truth) :- '$fd_post'(#=, A, B, Truth).

all_true(Truths, Truth) :- length(Truths, Count), foldl(plus_term, Truths, 0, Sum), '$fd_post'(#>=, Sum, Count, Truth).

plus_term(Term, Sum, Sum + Term).
