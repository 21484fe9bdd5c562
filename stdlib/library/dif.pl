% A variable's attribute lists, newest first, the pending(Done, X, Y, Bindings) that its binding could decide.
:- module(dif, [dif/2]).

%!  dif(?X, ?Y) is semidet.
%   X and Y are different terms, now and whatever is bound later.
%
%   ?- dif(X, a), member(X, [a, b]).
%   X = b.
dif(X, Y) :-
    X \== Y,
    (   atomic(X), atomic(Y) -> true
    ;   unifiable(X, Y, Bindings) -> watch_bindings(Bindings, pending(_, X, Y, Bindings))
    ;   true
    ).

watch_bindings([], _).
watch_bindings([Var = Value|Bindings], Pending) :-
    watch(Var, Pending), ( var(Value) -> watch(Value, Pending) ; true ), watch_bindings(Bindings, Pending).

watch(Var, Pending) :-
    ( get_attr(Var, dif, Earlier) -> put_attr(Var, dif, [Pending|Earlier]) ; put_attr(Var, dif, [Pending]) ).

attr_unify_hook(Pendings, _) :- recheck(Pendings).

recheck([]).
recheck([pending(Done, X, Y, Bindings)|Pendings]) :-
    (   nonvar(Done) -> true
    ;   Bindings = [_] -> Done = true, dif(X, Y)
    ;   Done = true, release(Bindings), dif(X, Y)
    ),
    recheck(Pendings).

% A variable whose constraints have all been decided by other variables is a plain one again.
release([]).
release([Var = Value|Bindings]) :- release_one(Var), release_one(Value), release(Bindings).

release_one(Var) :-
    (   get_attr(Var, dif, Pendings)
    ->  undecided(Pendings, Left), ( Left == [] -> del_attr(Var, dif) ; put_attr(Var, dif, Left) )
    ;   true
    ).

undecided(Pendings, Left) :-
    ( Pendings = [pending(Done, _, _, _)|Earlier], nonvar(Done) -> undecided(Earlier, Left) ; Left = Pendings ).

attribute_goals(Var) --> { get_attr(Var, dif, Pendings) }, goals(Pendings).

% Binding Done shows a constraint once although several variables hold it; copy_term/3 undoes that.
goals([]) --> [].
goals([pending(Done, X, Y, _)|Earlier]) -->
    goals(Earlier),
    ( { var(Done), unifiable(X, Y, Bindings) } -> { Done = true, goal(Bindings, X, Y, Goal) }, [Goal] ; [] ).

goal(Bindings, X, Y, Goal) :-
    (   compound(X), compound(Y), Bindings = [Var = Value] -> Goal = dif(Var, Value)
    ;   var(Y), nonvar(X) -> Goal = dif(Y, X)
    ;   Goal = dif(X, Y)
    ).
