% What each constraint means for integers, said without the library.

holds(Goal) :- once(true_of(Goal)).

true_of(1).
true_of(X = Y) :- X =:= Y.
true_of(dif(X, Y)) :- X =\= Y.
true_of(Goal) :- Goal =.. [Name, A, B], test(Name, Test), value(A, X), value(B, Y), call(Test, X, Y).
true_of(X in Domain) :- inside(Domain, X).
true_of(#\ P) :- is_formula(P), \+ holds(P).
true_of(Goal) :-
    Goal =.. [Name, P, Q], connective(Name, Rows), is_formula(P), is_formula(Q),
    truth(P, A), truth(Q, B), memberchk(A-B, Rows).
true_of(all_different(Xs)) :- is_set(Xs).
true_of(all_distinct(Xs)) :- is_set(Xs).
true_of(sum(Xs, Name, E)) :- sum_list(Xs, Sum), Goal =.. [Name, Sum, E], holds(Goal).
true_of(scalar_product(As, Xs, Name, E)) :- maplist([A, X, P]>>(P is A * X), As, Xs, Ps), holds(sum(Ps, Name, E)).
true_of(element(I, Xs, X)) :- between(1, 9, I), nth1(I, Xs, X).
true_of(tuples_in(Tuples, Rows)) :- subtract(Tuples, Rows, []).
true_of(global_cardinality(Xs, Pairs)) :-
    forall(member(X, Xs), memberchk(X-_, Pairs)),
    forall(member(Key-Count, Pairs), aggregate_all(count, member(Key, Xs), Count)).
true_of(circuit(Xs)) :-
    length(Xs, N), numlist(1, N, Nodes), msort(Xs, Nodes),
    foldl([_, [At|Seen], [Next, At|Seen]]>>nth1(At, Xs, Next), Nodes, [1], [1|Tour]), is_set(Tour).
true_of(serialized(Starts, Lengths)) :-
    pairs_keys_values(Tasks, Starts, Lengths), forall(pair(Tasks, A-P, B-Q), ( A + P =< B ; B + Q =< A )).
true_of(cumulative(Tasks, [limit(Limit)])) :-
    forall(member(task(_, D, _, C, _), Tasks), ( D > 0, C >= 0 )),
    forall(member(task(T, _, _, _, _), Tasks),
           ( aggregate_all(sum(C), ( member(task(S, D, _, C, _), Tasks), S =< T, T < S + D ), Load), Load =< Limit )).
true_of(disjoint2(Rectangles)) :-
    forall(pair(Rectangles, r(X, W, Y, H), r(U, P, V, Q)), ( X + W =< U ; U + P =< X ; Y + H =< V ; V + Q =< Y )).
true_of(automaton(_, _, Labels, Nodes, Arcs, [C], [0], [Total])) :-
    member(source(Start), Nodes), walk(Labels, C-Arcs, Start-0, End-Total), member(sink(End), Nodes).
true_of(chain(Xs, Name)) :- test(Name, Test), forall(nextto(A, B, Xs), call(Test, A, B)).
true_of(lex_chain(Lists)) :- msort(Lists, Lists).
true_of(zcompare(Order, A, B)) :- compare(Order, A, B).

test(#=, =:=).
test(#\=, =\=).
test(#<, <).
test(#>, >).
test(#=<, =<).
test(#>=, >=).

connective(#/\, [1-1]).
connective(#\/, [0-1, 1-0, 1-1]).
connective(#\, [0-1, 1-0]).
connective(#==>, [0-0, 0-1, 1-1]).
connective(#<==, [0-0, 1-0, 1-1]).
connective(#<==>, [0-0, 1-1]).

truth(Formula, Truth) :- ( holds(Formula) -> Truth = 1 ; Truth = 0 ).

% A variable that stands for a truth value must be 0 or 1, however deep it is.
is_formula(Formula) :-
    (   integer(Formula) -> between(0, 1, Formula)
    ;   Formula =.. [Name|Parts], connective(Name, _) -> maplist(is_formula, Parts)
    ;   true
    ).

% Fails if the expression has no integer value.
value(Integer, Integer) :- integer(Integer), !.
value(Expression, Value) :-
    Expression =.. [Name|Parts], maplist(value, Parts, Values), Plain =.. [Name|Values],
    catch(Value is Plain, error(_, _), fail), integer(Value).

inside(Low..High, X) :- ( Low == inf ; integer(Low), Low =< X ), ( High == sup ; integer(High), X =< High ).
inside(A \/ B, X) :- ( inside(A, X) ; inside(B, X) ).
inside(X, X).

pair(Items, A, B) :- append(_, [A|Later], Items), member(B, Later).

walk([], _, State, State).
walk([Label|Labels], C-Arcs, From-Count, End) :-
    copy_term(C-Arcs, Count-Now), member(arc(From, Label, To, [Expression]), Now), Next is Expression,
    walk(Labels, C-Arcs, To-Next, End).
