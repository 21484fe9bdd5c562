:- begin_tests(trees).

numbers(Count, Tree) :- findall(Key-v(Key), between(1, Count, Key), Pairs), list_to_rbtree(Pairs, Tree).

test(unbound, [forall(member(Goal, [
        min_assoc(_, _, _), max_assoc(_, _, _), del_assoc(k, _, _, _), del_min_assoc(_, _, _, _),
        del_max_assoc(_, _, _, _), gen_assoc(_, _, _), assoc_to_list(_, [a-1]), assoc_to_keys(_, [a]),
        assoc_to_values(_, [a]), map_assoc(atom, _), map_assoc(=, _, _), rb_min(_, _, _), rb_max(_, _, _),
        rb_in(_, _, _), rb_delete(_, k, _), rb_del_min(_, _, _, _), rb_next(_, k, _, _), rb_previous(_, k, _, _),
        rb_size(_, _), rb_visit(_, _), rb_fold(=, _, _, _), heap_to_list(_, [1-a])
    ])), error(instantiation_error)]) :-
    call(Goal).

test(next, [forall(( between(1, 20, Count), between(0, 21, Key) )), Found == Expected]) :-
    numbers(Count, Tree), findall(Next-Value, rb_next(Tree, Key, Next, Value), Found),
    findall(Next-v(Next), ( Key >= 1, Key < Count, Next is Key + 1 ), Expected).

test(previous, [forall(( between(1, 20, Count), between(0, 21, Key) )), Found == Expected]) :-
    numbers(Count, Tree), findall(Before-Value, rb_previous(Tree, Key, Before, Value), Found),
    findall(Before-v(Before), ( Key > 1, Key =< Count, Before is Key - 1 ), Expected).

test(a_step_goes_down_one_path, Result == !) :-
    numbers(5000, Tree), rb_next(Tree, 1, _, _), call_with_inference_limit(rb_next(Tree, 4000, 4001, _), 100, Result).

test(partial_map, Pairs == [a-1, b-3]) :-
    list_to_rbtree([a-1, b-2], Old), rb_partial_map(Old, [b, c], succ, New), rb_visit(New, Pairs).

test(clone, Pairs =@= [1-_, 2-_]) :- numbers(2, Tree), rb_clone(Tree, Clone, Pairs), rb_visit(Clone, Pairs).

:- end_tests(trees).

:- begin_tests(hashtable).

put_square(Table, N) :- Square is N * N, ht_put(Table, N, Square).

test(growing, Size-Value == 1000-250000) :-
    ht_new(Table), numlist(1, 1000, Ns), maplist(put_square(Table), Ns), maplist(put_square(Table), Ns),
    ht_size(Table, Size), ht_get(Table, 500, Value), ht_keys(Table, Ns).

test(backtracking, Pairs == [1-one]) :-
    ht_pairs(Table, [1-one]), numlist(1, 50, Ns), \+ \+ maplist(put_square(Table), Ns), ht_pairs(Table, Pairs).

test(changes, [Old, Gone, New, Pairs] == [2, 1, none, [a-5, c-6]]) :-
    ht_pairs(Table, [b-1, a-2]), ht_update(Table, a, Old, 5), ht_del(Table, b, Gone), ht_put(Table, c, 6, none, New),
    \+ ht_put_new(Table, a, 0), \+ ht_update(Table, z, _, 0), \+ ht_del(Table, b, _), ht_pairs(Table, Pairs).

test(keys_are_compared_not_unified, Value == 1) :-
    ht_new(Table), ht_put(Table, f(X), 1), \+ ht_get(Table, f(_), _), ht_get(Table, f(X), Value).

test(tables_share_nothing, fail) :- ht_new(First), ht_new(Second), ht_put(First, k, v), ht_gen(Second, _, _).
test(unbound_key, error(instantiation_error)) :- ht_new(Table), ht_put(Table, _, 1).
test(no_table, error(type_error(hashtable, t))) :- ht_get(t, k, _).

:- end_tests(hashtable).
