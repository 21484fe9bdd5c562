% Random models, whose solutions must be those that trying every combination finds.

% Each is wrong(Seed, Goals, Found, Expected).
wrong_models(Family, Count, Wrong) :- findall(One, ( between(1, Count, Seed), is_wrong(Family, Seed, One) ), Wrong).

is_wrong(Family, Seed, wrong(Seed, Goals, Found, Expected)) :-
    set_random(seed(Seed)), model(Family, Vars, Domains, Constraints, Goals),
    findall(Vars, ( maplist(member, Vars, Domains), maplist(holds, Constraints) ), Expected),
    some_of([[leftmost, ff, ffc, min, max], [up, down], [step, enum, bisect]], Options),
    random_member(Copying, [none, none, copy_term, findall, residuals, unification]),
    Solving = ( make_targets(Copying, Vars, Copy), post(Goals), copy(Copying, Vars, Copy), labeling(Options, Copy) ),
    catch(findall(Copy, Solving, Found), Found, true),
    \+ ( is_list(Found), msort(Found, Expected) ).

% A truth value that is some other integer already is an error, where later it would be a failure.
post(Goals) :- catch(maplist(call, Goals), error(domain_error(clpfd_reifiable_expression, N), _), must_fail(N)).

must_fail(Culprit) :- must_be(integer, Culprit), fail.

% They are older than the model's variables, which are therefore bound to them.
make_targets(unification, [_|Vars], [_|Copy]) :- !, same_length(Vars, Copy), Copy ins inf..sup.
make_targets(_, _, _).

copy(none, Vars, Vars).
copy(copy_term, Vars, Copy) :- copy_term(Vars, Copy), ignore(label(Vars)).
copy(findall, Vars, Copy) :- findall(Vars, true, [Copy]).
copy(residuals, Vars, Copy) :- copy_term(Vars, Copy, Goals), post(Goals).
% The rules that the first value wakes meet the other variables before their hooks have run.
copy(unification, [First|Vars], [Value|Copy]) :-
    fd_set(First, Set), fdset_member(Value, Set), [First|Vars] = [Value|Copy].

some_of(Groups, Choices) :- maplist(random_member, Choices, Groups).

% Short domains often have just one value in common, so that joining two variables binds them too.
model(joined, Vars, Domains, [Constraint, A = B], Goals) :-
    !, length(Vars, 4), maplist(interval, Vars, Domains, Memberships), operands(Vars, 2, [A, B]),
    (   maybe -> random_member(Family, [small, logic, globals]), constraint(Family, Vars, Constraint)
    ;   operands(Vars, 2, [X, Y]), random_between(0, 2, N), relation(Name),
        random_member(Sides, [[X, Y + N], [abs(X - Y), N]]), Constraint =.. [Name|Sides]
    ),
    append(Memberships, [Constraint, A = B], Goals).
% The domains are posted anywhere among the constraints.
model(Family, Vars, Domains, Constraints, Goals) :-
    ( Family == globals -> length(Vars, 4) ; length(Vars, 3) ),
    maplist(values(Family), Vars, Domains, Memberships),
    random_between(1, 3, Count), length(Constraints, Count), maplist(constraint(Family, Vars), Constraints),
    append(Memberships, Constraints, All), random_permutation(All, Goals).

interval(Var, Values, Var in Low..High) :-
    random_between(-2, 2, Low), random_between(1, 2, Width), High is Low + Width, numlist(Low, High, Values).

values(Family, Var, Values, Var in Domain) :-
    random_between(3, 9, Count), length(Some, Count), maplist(number_for(Family), Some), sort(Some, Values),
    foldl([Value, Rest, Rest \/ Value]>>true, Values, 1..0, Domain).

number_for(globals, N) :- !, ( maybe(0.05) -> number_for(huge, N) ; random_between(0, 4, N) ).
number_for(Family, N) :-
    centres(Family, Centres), random_member(Centre, Centres), random_between(-4, 4, Offset), N is Centre + Offset.

centres(small, [0]).
centres(logic, [0]).
centres(wide, [0, 0, 56, -60, 130]).
centres(huge, [0, 0, 2^31, 2^60, -(2^60), 2^63, -(2^63), 2^64]).

constraint(_, Vars, Goal) :- maybe(0.12), !, some_of([[=, =, dif], Vars, Vars], Parts), Goal =.. Parts.
constraint(Family, Vars, Goal) :-
    maybe(0.08), !, relation(Name), maplist(operand(Family, Vars), [A, B]), number_for(Family, N),
    random_member(Sides, [[abs(A - B), N], [N, abs(A - B)], [4 * A + 6 * B, Last]]), last(Vars, Last),
    Goal =.. [Name|Sides].
constraint(globals, Vars, Goal) :- !, random_between(1, 14, Kind), global(Kind, Vars, Goal).
constraint(Family, Vars, Goal) :-
    ( ( Family == logic ; maybe(0.3) ) -> connection(Family, Vars, 1, Goal) ; comparison(Family, Vars, Goal) ).

connection(Family, Vars, Depth, Goal) :-
    random_member(Name/Arity, [(#\)/1, (#\)/2, (#/\)/2, (#\/)/2, (#==>)/2, (#<==)/2, (#<==>)/2]),
    length(Parts, Arity), maplist(formula(Family, Vars, Depth), Parts), Goal =.. [Name|Parts].

formula(Family, Vars, Depth, Formula) :-
    (   Depth > 0, maybe(0.3) -> connection(Family, Vars, 0, Formula)
    ;   maybe(0.15) -> random_member(Formula, [0, 1|Vars])
    ;   maybe(0.15) -> operand(Family, Vars, X), maplist(number_for(Family), [A, B, C]), Formula = (X in inf..A \/ B..C)
    ;   maybe(0.05) -> table(Family, Vars, Formula)
    ;   comparison(Family, Vars, Formula)
    ).

comparison(Family, Vars, Goal) :-
    relation(Name), some_of([[0, 1], [0, 1, 1, 2]], Depths), maplist(expression(Family, Vars), Depths, Sides),
    Goal =.. [Name|Sides].

relation(Name) :- random_member(Name, [#=, #=, #=, #\=, #<, #>, #=<, #>=]).

operand(Family, Vars, Term) :- ( maybe(0.75) -> random_member(Term, Vars) ; number_for(Family, Term) ).

expression(Family, Vars, 0, Term) :- !, operand(Family, Vars, Term).
expression(Family, Vars, Depth, Term) :-
    random_member(Term-Parts,
                  [ A + B-[A, B], A + B-[A, B], A - B-[A, B], A - B-[A, B], A * B-[A, B], A * B-[A, B], 3 * A-[A],
                    -(A)-[A], abs(A)-[A], abs(A - B)-[A, B], min(A, B)-[A, B], max(A, B)-[A, B], A // B-[A, B],
                    A div B-[A, B], A mod B-[A, B], A rem B-[A, B], A ^ (B rem 5)-[A, B], A ^ 2-[A], A ^ 3-[A],
                    (A /\ B)-[A, B], (A xor B)-[A, B], A >> 1-[A], A << 2-[A]
                  ]),
    maplist(shallower(Family, Vars, Depth), Parts).

shallower(Family, Vars, Depth, Term) :-
    Most is Depth - 1, random_between(0, Most, Own), expression(Family, Vars, Own, Term).

operands(Vars, Count, Terms) :-
    length(Terms, Count),
    (   maybe(0.6), random_permutation(Vars, Shuffled), append(Terms, _, Shuffled) -> true
    ;   maplist(operand(globals, Vars), Terms)
    ).

numbers(Family, Count, Numbers) :- length(Numbers, Count), maplist(number_for(Family), Numbers).

table(Family, Vars, tuples_in([A, B], Rows)) :-
    operands(Vars, 2, A), operands(Vars, 2, B), length(Rows, 12), maplist(numbers(Family, 2), Rows).

global(1, Vars, all_different(Xs)) :- operands(Vars, 3, Xs).
global(2, Vars, all_distinct(Xs)) :- operands(Vars, 4, Xs).
global(3, Vars, sum(Xs, Name, E)) :- operands(Vars, 3, Xs), relation(Name), expression(globals, Vars, 1, E).
global(4, Vars, scalar_product(As, Xs, Name, X)) :- operands(Vars, 4, [X|Xs]), numbers(small, 3, As), relation(Name).
global(5, Vars, element(I, Xs, X)) :- operands(Vars, 5, [I, X|Xs]).
global(6, Vars, Goal) :- table(globals, Vars, Goal).
global(7, Vars, global_cardinality(Xs, [0-A, 1-B, 3-C])) :-
    operands(Vars, 3, Xs), some_of([[0, 1|Vars], [1, 2|Vars], [0, 1|Vars]], [A, B, C]).
global(8, Vars, circuit(Xs)) :- random_between(1, 4, Count), operands(Vars, Count, Xs).
global(9, Vars, serialized(Xs, Lengths)) :- operands(Vars, 3, Xs), some_of([[0, 1], [1, 2], [1, 3]], Lengths).
global(10, Vars, cumulative([task(A, D, _, 1, _), task(B, 2, _, U, _), task(C, 1, _, 2, _)], [limit(Limit)])) :-
    operands(Vars, 3, [A, B, C]), operands(Vars, 2, [D, U]), random_between(2, 3, Limit).
global(11, Vars, disjoint2([r(A, 2, B, W), r(C, 1, D, 2)])) :- operands(Vars, 5, [A, B, C, D, W]).
global(12, Vars, automaton(_, _, Xs, [source(a), sink(a), sink(c)], Arcs, [C], [0], [Total])) :-
    operands(Vars, 4, [Total|Xs]),
    findall(C-arc(From, Label, To, [C + Step]),
            ( member(From, [a, b, c]), between(0, 3, Label), some_of([[a, b, c], [0, 1]], [To, Step]) ), Pairs),
    pairs_keys_values(Pairs, Counters, Arcs), maplist(=(C), Counters).
global(13, Vars, Goal) :-
    operands(Vars, 3, [A, B, C]), some_of([[#=, #<, #>=], [<, =, >]], [Name, Order]),
    random_member(Goal, [chain([A, B, C], Name), zcompare(Order, A, B)]).
global(14, Vars, lex_chain([[A, B], [C, D], [E, F]])) :- operands(Vars, 4, [A, B, C, D]), operands(Vars, 2, [E, F]).
