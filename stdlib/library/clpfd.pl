% Constraints over the integers. The built-ins named '$fd_...' hold the domains and propagate.
:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/), op(730, yfx, #\),
            op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, [#=, #\=, #<, #>, #=<, #>=, in, ins, in_set]),
            op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (in)/2, (ins)/2, (in_set)/2,
            (#<==>)/2, (#==>)/2, (#<==)/2, (#\/)/2, (#/\)/2, (#\)/2, (#\)/1, zcompare/3,
            fd_var/1, fd_inf/2, fd_sup/2, fd_size/2, fd_dom/2, fd_set/2, fd_degree/2
          ]).
:- reexport(library(clpfd/sets)).
:- reexport(library(clpfd/labeling)).
:- reexport(library(clpfd/globals)).
:- use_module(library(clpfd/expressions)).
:- multifile run_propagator/2.

%!  #=(?Left, ?Right) is semidet.
%!  #\=(?Left, ?Right) is semidet.
%!  #<(?Left, ?Right) is semidet.
%!  #>(?Left, ?Right) is semidet.
%!  #=<(?Left, ?Right) is semidet.
%!  #>=(?Left, ?Right) is semidet.
%   The integer expressions compare so, now and whatever is bound later. They may use `+`, `-`, `*`, `^`, `//`, `div`,
%   `mod`, `rem`, `abs`, `min`, `max` and the functions on bits.
Left #= Right :- '$fd_post'(#=, Left, Right, 1).
Left #\= Right :- '$fd_post'(#\=, Left, Right, 1).
Left #< Right :- '$fd_post'(#<, Left, Right, 1).
Left #> Right :- '$fd_post'(#>, Left, Right, 1).
Left #=< Right :- '$fd_post'(#=<, Left, Right, 1).
Left #>= Right :- '$fd_post'(#>=, Left, Right, 1).

%!  in(?Var, +Domain) is semidet.
%!  ins(+Vars, +Domain) is semidet.
%   Var, or each of Vars, is in Domain: an integer, `Low..High` with `inf` and `sup` for no bound, or `A \/ B`.
Var in Domain :- single(Var), range_to_fdset(Domain, Set), '$fd_restrict'(Var, Set).
Vars ins Domain :- fd_terms(Vars), range_to_fdset(Domain, Set), restrict_all(Vars, Set).

single(Var) :-
    (   nonvar(Var), Var = [_|_] -> throw(error(type_error(integer, Var), context(_, 'a list takes ins/2, not in/2')))
    ;   fd_term(Var)
    ).

restrict_all([], _).
restrict_all([Var|Vars], Set) :- '$fd_restrict'(Var, Set), restrict_all(Vars, Set).

%!  in_set(?Var, +Set) is semidet.
%   Var is in a set from fd_set/2 or list_to_fdset/2.
Var in_set Set :- fd_term(Var), '$fd_restrict'(Var, Set).

%!  #<==>(?P, ?Q) is semidet.
%!  #==>(?P, ?Q) is semidet.
%!  #<==(?P, ?Q) is semidet.
%!  #\/(?P, ?Q) is semidet.
%!  #/\(?P, ?Q) is semidet.
%!  #\(?P, ?Q) is semidet.
%!  #\(?P) is semidet.
%   Equivalence, implication either way, or, and, exclusive or, and not. P and Q are truth values, 0 or 1, or
%   comparisons, in/2, in_set/2, tuples_in/2 and these connectives. A comparison that divides by zero is false.
P #<==> Q :- reify(P #<==> Q, 1).
P #==> Q :- reify(P #==> Q, 1).
P #<== Q :- reify(P #<== Q, 1).
P #\/ Q :- reify(P #\/ Q, 1).
P #/\ Q :- reify(P #/\ Q, 1).
P #\ Q :- reify(P #\ Q, 1).
#\ P :- reify(#\ P, 1).

%!  zcompare(?Order, ?A, ?B) is semidet.
%   As compare/3 for integers, but any of the three may be known last.
zcompare(Order, A, B) :-
    fd_term(A), fd_term(B),
    (   nonvar(Order) -> ordered(Order, A, B)
    ;   integer(A), integer(B) -> compare(Order, A, B)
    ;   freeze(Order, ordered(Order, A, B)), '$fd_add'(goal, [clpfd:find_order(Order, A, B), A, B])
    ).

ordered(<, A, B) :- A #< B.
ordered(=, A, B) :- A #= B.
ordered(>, A, B) :- A #> B.

find_order(Order, A, B) :-
    '$fd_bounds'(A, MinA, MaxA), '$fd_bounds'(B, MinB, MaxB),
    (   A == B -> Order = (=)
    ;   integer(MaxA), integer(MinB), MaxA < MinB -> Order = (<)
    ;   integer(MinA), integer(MaxB), MinA > MaxB -> Order = (>)
    ;   true
    ).

%!  fd_var(@Term) is semidet.
%   Term is a constrained variable.
fd_var(Term) :- get_attr(Term, clpfd, _).

%!  fd_inf(?Var, -Least) is det.
%!  fd_sup(?Var, -Greatest) is det.
%!  fd_size(?Var, -Size) is det.
%!  fd_dom(?Var, -Domain) is det.
%!  fd_set(?Var, -Set) is det.
%   What is left of the domain of Var. Where it has no end, a bound is `inf` or `sup`, and the size is `sup`.
fd_inf(Var, Least) :- '$fd_bounds'(Var, Least, _).
fd_sup(Var, Greatest) :- '$fd_bounds'(Var, _, Greatest).
fd_size(Var, Size) :- '$fd_set'(Var, Set), fdset_size(Set, Size).
fd_dom(Var, Domain) :- ( integer(Var) -> Domain = Var..Var ; '$fd_set'(Var, Set), fdset_to_range(Set, Domain) ).
fd_set(Var, Set) :- '$fd_set'(Var, Set).

%!  fd_degree(?Var, -Degree) is det.
%   Degree constraints have been put on Var.
fd_degree(Var, Degree) :- '$fd_degree'(Var, Degree).

attr_unify_hook(Attribute, Value) :- '$fd_unified'(Attribute, Value).

% Many programs never show a constraint, and start sooner without this part.
attribute_goals(Var) --> { '$autoload'('clpfd/answers') }, clpfd_answers:pending(Var).

% A program's own constraints, as in SWI-Prolog. It adds clauses to run_propagator/2.
make_propagator(Constraint, propagator(Constraint, _State)).

init_propagator(Var, Propagator) :- ( var(Var) -> '$fd_add'(goal, [clpfd:trigger_once(Propagator), Var]) ; true ).

trigger_once(propagator(Constraint, State)) :- ( var(State) -> once(run_propagator(Constraint, State)) ; true ).

kill(State) :- ( var(State) -> State = dead ; true ).
