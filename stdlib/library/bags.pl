:- module(bags, [bagof/3, setof/3, (^)/2]).
:- meta_predicate bagof(?, ^, -), setof(?, ^, -), ^(?, 0).

%!  bagof(?Template, :Goal, -Bag) is nondet.
%   Bag lists Template for each solution of Goal, once for each binding of the variables of Goal that are neither in
%   Template nor marked Var^Goal. Fails if there is no solution.
%
%   ?- bagof(X, member(X-Key, [1-a, 2-b, 3-a]), List).
%   Key = a,
%   List = [1, 3] ;
%   Key = b,
%   List = [2].
bagof(Template, Goal0, Bag) :-
    strip_module(Goal0, Module, Plain),
    unquantified(Plain, Module, Goal, Template, Bound),
    term_variables(Bound, BoundVars), term_variables(BoundVars-Goal, Vars), after(BoundVars, Vars, Free),
    (   Free == []
    ->  findall(Template, Goal, Found), Found \== [], Bag = Found
    ;   Witness =.. [v|Free],
        findall(Witness-Template, Goal, Pairs),
        align_variables(Pairs, _), keysort(Pairs, Sorted), group(Sorted, Witness, Bag)
    ).

unquantified(Goal0, Module, Goal, Bound0, Bound) :-
    (   var(Goal0) -> Goal = Module:Goal0, Bound = Bound0
    ;   Goal0 = Vars^Inner -> unquantified(Inner, Module, Goal, Bound0-Vars, Bound)
    ;   Goal0 = Other:Inner, atom(Other) -> unquantified(Inner, Other, Goal, Bound0, Bound)
    ;   Goal = Module:Goal0, Bound = Bound0
    ).

after([], Rest, Rest).
after([_|Xs], [_|Ys], Rest) :- after(Xs, Ys, Rest).

% Witnesses that are variants become identical when their variables are drawn, in order, from one shared list.
align_variables([], _).
align_variables([Witness-_|Pairs], Shared) :-
    term_variables(Witness, Vars), prefix_of(Vars, Shared), align_variables(Pairs, Shared).

prefix_of([], _).
prefix_of([X|Xs], [X|Ys]) :- prefix_of(Xs, Ys).

group([W-X|Pairs], Witness, Bag) :-
    same_witness(Pairs, W, Xs, Rest),
    (   Rest == [] -> Witness = W, Bag = [X|Xs]
    ;   ( Witness = W, Bag = [X|Xs] ; group(Rest, Witness, Bag) )
    ).

same_witness(Pairs, Witness, Xs, Rest) :-
    (   Pairs = [W-X|More], W == Witness -> Xs = [X|Xs1], same_witness(More, Witness, Xs1, Rest)
    ;   Xs = [], Rest = Pairs
    ).

%!  setof(?Template, :Goal, -Set) is nondet.
%   As bagof/3, with each bag sorted and its duplicates removed.
%
%   ?- setof(X, Key^member(X-Key, [2-a, 1-b, 2-c]), Set).
%   Set = [1, 2].
setof(Template, Goal, Set) :- bagof(Template, Goal, Bag), sort(Bag, Set).

%!  ^(?Var, :Goal) is nondet.
%   Calls Goal. As the goal of bagof/3 or setof/3, it also keeps Var from splitting the solutions.
_^Goal :- call(Goal).
