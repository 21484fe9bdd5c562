:- module_transparent count_down/1.
count_down(N) :- ( N > 0 -> Next is N - 1, count_down(Next) ; true ).

:- begin_tests(aggregate).

node(a, 1, 5).
node(b, 2, 2).
node(c, 3, 1).

test(least_with_witness, Best == min(4, b)) :- aggregate(min(G + H, Node), node(Node, G, H), Best).
test(greatest_with_witness, Best == max(6, a)) :- aggregate_all(max(G + H, Node), node(Node, G, H), Best).
test(first_of_equals, Best == max(2, a)) :- aggregate_all(max(X, W), member(X-W, [1+1-a, 2-b, 4/2-c]), Best).
test(only_solution, Best == max(2, a)) :- aggregate_all(max(G * 2, a), G, node(a, G, _), Best).
test(in_a_term, All == r(min(4, b), 3)) :- aggregate_all(r(min(G + H, Node), count), node(Node, G, H), All).
test(no_number, error(type_error(evaluable, a/0))) :- aggregate(max(Node, G - H), node(Node, G, H), _).

:- end_tests(aggregate).

:- begin_tests(solutions).

test(chunks_that_change, all(Chunk == [[1], [2, 3, 4], [5, 6]])) :-
    Count = count(1), findnsols(Count, X, between(1, 6, X), Chunk), nb_setarg(1, Count, 3).

test(concurrent, all(Ys == [[1, 2]])) :- concurrent_maplist([X, Y]>>member(Y, [X, z]), [1, 2], Ys).

sum(A, B, C, D, Before, After) :- After is Before + A + B + C + D.

test(wide_fold, Sum == 36) :- foldl(sum, [1, 2], [3, 4], [5, 6], [7, 8], 0, Sum).
test(wide_scan, Sums == [0, 16, 36]) :- scanl(sum, [1, 2], [3, 4], [5, 6], [7, 8], 0, Sums).
test(wide_map, Sums == [15]) :- maplist(sum, [1], [2], [3], [4], [5], Sums).

test(a_settled_dif_lets_go, fail) :- dif(f(A, B), f(1, 2)), A = 3, attvar(B).
test(an_open_dif_holds, fail) :- dif(B, 5), dif(f(A, B), f(1, 2)), A = 3, B = 5.
test(a_narrowed_dif_holds, fail) :- dif(f(A, B), f(1, 2)), A = 1, B = 2.

:- end_tests(solutions).

:- begin_tests(numbers).

test(functions, [forall(member(Expression-Value, [
        erf(0.5)-0.5204998778130465, erfc(0.5)-0.4795001221869535, lgamma(5.0)-log(24), acot(1)-pi/4, acoth(2)-log(3)/2
    ])), true(abs(Expression - Value) < 1.0e-15)]).

test(nan_loses, Found == [3, 3, 3, 3]) :- maplist(is, Found, [max(3, nan), max(nan, 3), min(3, nan), min(nan, 3)]).

test(a_transparent_predicate_that_needs_no_module_is_compiled, Result == (!)) :-
    call_with_inference_limit(count_down(10000), 20000, Result).
test(any_atom_is_utc, Date == date(1970, 1, 1, 0, 0, 0.0, 0, 'UTC', -)) :- stamp_date_time(0, Date, utc).
test(random_state, Again == First) :- getrand(State), random(First), setrand(State), random(Again).
test(bad_random_state, [forall(member(State, [-1, 1 << 256])), error(domain_error(random_option, _))]) :-
    Integer is State, setrand(Integer).

test(variants_hash_alike) :- variant_sha1(f(X, _, X), Digest), variant_sha1(f(Y, _, Y), Digest).
test(others_differ, [Digests, Hashes] == [6, 6]) :-
    Terms = [f(X, X), f(_, _), f('$VAR'(0), '$VAR'(0)), f('A', 'A'), f(a, "a"), f(a, a)],
    aggregate_all(count, Digest, ( member(Term, Terms), variant_sha1(Term, Digest) ), Digests),
    aggregate_all(count, Hash, ( member(Term, Terms), variant_hash(Term, Hash) ), Hashes).
test(sha1, Digest == a9993e364706816aba3e25717850c26c9cd0d89d) :- variant_sha1(abc, Digest).

:- end_tests(numbers).
