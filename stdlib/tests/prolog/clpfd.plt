:- use_module(library(clpfd)).

:- begin_tests(clpfd).

solutions(Goal, Vars, Solutions) :- findall(Vars, ( Goal, label(Vars) ), Solutions).

pending(Vars, Goals) :- copy_term(Vars, Copy, Qualified), maplist(arg(2), Qualified, Own), Goals = Copy-Own.

test(joining_binds, [forall(member(Vars-Goal-Expected, [
        [Z, W]-( Z in 0..3, W in 0..1, Z #\= W * Z )-[[1, 0], [2, 0], [3, 0]],
        [X, Z]-( X in 0..3, Y in -1..0, Z in 1..2, Y #\= Z, X = Y )-[[0, 1], [0, 2]],
        [X, Z]-( X in 2..3, Y in 0..2, Z in -1..1, abs(Z - Y) #\= 2, X = Y )-[[2, -1], [2, 1]]
    ])), Found == Expected]) :-
    solutions(Goal, Vars, Found).

test(a_count_joins_a_wider_variable, Found == [[1, 1], [1, 3], [3, 1]]) :-
    Wide #> 0, X in 2..3, Threes in 0..1, global_cardinality([X, Y, Z], [1-Ones, 2-1, 3-Threes]),
    f(X, Ones) = f(2, Wide), solutions(true, [Y, Z], Found).

test(an_operand_is_repeated, [forall(member(Goal-Result-Expected, [
        ( X #> 0, X * Y #= X )-Y-1, ( Y #> 1, Y * X #= X )-X-0, ( Z #= X mod X )-Z-0, ( Z #= X rem X )-Z-0,
        ( Z #= X // X )-Z-1, ( Z #= X div X )-Z-1
    ])), Result == Expected]) :-
    call(Goal).

factorial(0, 1).
factorial(N, F) :- N #> 0, M #= N - 1, F #= N * G, factorial(M, G).

test(numbers_that_are_their_own_factorial, all(N == [1, 2])) :- factorial(N, N).

test(long_factors, [forall(member(Bits, [70, 70000, 600000])), X-Y == 5-(-3)]) :-
    A is 1 << Bits + 1, Product is 5 * A, A * X #= Product, \+ A * _ #= Product + 1,
    B is A + 2, Sum is Product - 3 * B, A * Z + B * Y #= Sum, Z = 5.

test(rare_functions, [forall(member(Z-Goal-Expected, [
        Z-( Z #= X rdiv 2, X in 1..4 )-[1, 2], Z-( Z #= 3 << X, X in 0..2 )-[3, 6, 12],
        Z-( Z #= 12 >> X, X in 1..2 )-[6, 3], Z-( Z #= msb(X) + lsb(X) + popcount(X), X in 5..6 )-[4, 5],
        Z-( Z #= \ X \/ 1, X in 1..2 )-[-1, -3], Z-( Z #= #(X) + ?(X), X in 1..2 )-[2, 4]
    ])), Found == Expected]) :-
    term_variables(Z-Goal, [_, X]), findall(Z, ( Goal, indomain(X) ), Found).

test(errors, [forall(member(Goal-Error, [
        ( _ #= 4 / 2 )-domain_error(clpfd_expression, 4 / 2), ( _ #< 1.5 )-domain_error(clpfd_expression, 1.5),
        ( max(a, b) #= c )-domain_error(clpfd_expression, a), ( _ #= #(a) )-type_error(integer, a),
        ( foo #\/ _ )-domain_error(clpfd_reifiable_expression, foo), ( [1] in 1..2 )-type_error(integer, [1]),
        ( _ in [1] )-domain_error(clpfd_domain, [1]), ( _ in 1.._ )-instantiation_error,
        ( X in 1..2, X = a )-type_error(integer, a), ( X #> 0, label([X]) )-instantiation_error,
        labeling([foo], [])-domain_error(labeling_option, foo),
        labeling([ff, ff], [])-domain_error(nonrepeating_labeling_options, [ff, ff]),
        labeling([up, down], [])-domain_error(consistent_labeling_options, [up, down]),
        sum([], =, 0)-domain_error(scalar_product_relation, =), chain([], #\=)-domain_error(chain_relation, #\=),
        global_cardinality([], [a])-domain_error(gcc_pair, a)
    ])), error(Error)]) :-
    call(Goal).

test(a_cyclic_expression, error(domain_error(clpfd_expression, _))) :- Sum = Sum + 1, _ #= Sum.

test(pending_goals, [forall(member(Goal-Expected, [
        all_distinct([X, Y])-[all_distinct([X, Y])], all_different([X, Y])-[all_different([X, Y])],
        ( #\ X + Y #=< 3 )-[X + Y #>= 4], ( X #= Y + 1 )-[Y + 1 #= X], ( X + Y #= 3 #<==> B, B = 0 )-[X + Y #\= 3]
    ])), Found =@= Wanted]) :-
    copy_term([X, Y]-Expected, Wanted), call(Goal), pending([X, Y], Found).

test(a_circuit_is_shown_once, Shown = [circuit(_)]) :-
    length(Nodes, 3), circuit(Nodes), pending(Nodes, _-Goals), exclude([Goal]>>(Goal = (_ in _)), Goals, Shown).

test(the_degree_counts_retired_constraints, Degree == 3) :-
    X #< A, A = 9, X #< B, B = 8, Y #< _, X = Y, fd_degree(X, Degree).

test(different_integers) :- numlist(1, 50000, List), all_different(List), \+ all_different([50000|List]).

test(a_short_task_passes_a_long_one_in_one_step, Start-Result == 1000000000-(!)) :-
    Start in 0..1000000000,
    call_with_inference_limit(cumulative([task(0, 1000000000, _, 1, _), task(Start, 1, _, 1, _)]), 1000, Result).

test(upto_in, all(X-Count == [1-2, 2-2])) :- [X, Y] ins 1..3, X #< 3, X #\= Y, labeling([upto_in(Count)], [X, Y]).

test(cost, all(Vars-Cost == [[1, 2]-21, [2, 1]-12])) :-
    Vars = [_, _], global_cardinality(Vars, [1-1, 2-1], [cost(Cost, [[1, 2], [10, 20]])]), label(Vars).

test(set_operations, [forall(member(Operation-Expected, [
        fdset_union(A, B)-(1..sup), fdset_union([A, B, A])-(1..sup), fdset_intersection(A, B)-(3\/7),
        fdset_subtract(A, B)-(1..2), fdset_complement(A)-(inf..0\/4..6\/8..sup), fdset_add_element(A, 4)-(1..4\/7),
        fdset_del_element(A, 2)-(1\/3\/7), fdset_parts(A, 1, 3)-7, empty_fdset-(1..0)
    ])), Domain == Expected]) :-
    list_to_fdset([7, 3, 1, 2, 3], A), range_to_fdset(3..sup, B), call(Operation, Set), fdset_to_range(Set, Domain).

test(set_questions, [forall(member(Question, [
        is_fdset(A), \+ is_fdset([1]), fdset_min(A, 1), fdset_max(B, sup), fdset_size(A, 4), fdset_size(B, sup),
        fdset_to_list(A, [1, 2, 3, 7]), \+ fdset_to_list(B, _), fdset_member(7, A), \+ fdset_member(4, A),
        fdset_interval(B, 3, sup), \+ fdset_singleton(A, _), fdset_intersect(A, B), \+ fdset_disjoint(A, B),
        fdset_subset(A, A), \+ fdset_subset(A, B), \+ fdset_eq(A, B), empty_interval(2, 1), \+ empty_interval(inf, 1),
        ( X in_set A, X #> 3, X == 7 ), ( X in_set B #<==> Truth, X = 2, Truth == 0 ), ( X #> 2, fd_set(X, B) )
    ]))]) :-
    list_to_fdset([7, 3, 1, 2, 3], A), range_to_fdset(3..sup, B), once(Question).

% Values that fit a word are pruned by another method than those that lie far apart.
test(distinct_prunes_alike, [forall(between(1, 300, Seed)), Near == Far]) :-
    set_random(seed(Seed)), random_between(2, 7, Count),
    findall(Set, ( between(1, Count, _), random_values(Set) ), Sets),
    pruned(Sets, 1, Near), pruned(Sets, 1000, Far).

random_values(Set) :- random_between(1, 4, Size), randset(Size, 7, Set).

pruned(Sets, Scale, Left) :-
    (   maplist(scaled(Scale), Sets, Vars), all_distinct(Vars) -> maplist(unscaled(Scale), Vars, Left) ; Left = none ).

scaled(Scale, Set, Var) :-
    findall(N, ( member(M, Set), N is M * Scale ), Values), list_to_fdset(Values, Domain), Var in_set Domain.

unscaled(Scale, Var, Set) :- fd_set(Var, Domain), findall(M, ( fdset_member(N, Domain), M is N // Scale ), Set).

:- end_tests(clpfd).
