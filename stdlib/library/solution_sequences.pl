:- module(solution_sequences,
          [distinct/1, distinct/2, limit/2, offset/2, call_nth/2, order_by/2, group_by/4, findnsols/4, findnsols/5]).
:- meta_predicate
    distinct(0), distinct(?, 0), limit(+, 0), offset(+, 0), call_nth(0, ?), order_by(+, 0), group_by(?, ?, 0, -),
    findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?).

%!  distinct(:Goal) is nondet.
%!  distinct(?Witness, :Goal) is nondet.
%   The solutions of Goal, without those that repeat an earlier Witness (or the whole Goal).
distinct(Goal) :- term_variables(Goal, Vars), distinct(Vars, Goal).
distinct(Witness, Goal) :- empty_nb_set(Seen), call(Goal), add_nb_set(Witness, Seen, true).

%!  limit(+Count, :Goal) is nondet.
%   The first Count solutions of Goal.
%
%   ?- limit(2, between(1, inf, X)).
%   X = 1 ;
%   X = 2.
limit(Count, Goal) :-
    (   Count == infinite -> call(Goal)
    ;   Count > 0, numbered(Goal, N), ( N >= Count -> ! ; true )
    ).

%!  offset(+Count, :Goal) is nondet.
%   The solutions of Goal after the first Count.
offset(Count, Goal) :- ( Count < 0 -> domain_error(not_less_than_zero, Count) ; numbered(Goal, N), N > Count ).

%!  call_nth(:Goal, ?Nth) is nondet.
%   Goal has succeeded for the Nth time.
call_nth(Goal, Nth) :-
    (   var(Nth) -> numbered(Goal, Nth)
    ;   must_be(integer, Nth), Nth < 1 -> domain_error(not_less_than_one, Nth)
    ;   numbered(Goal, Nth) -> true
    ).

numbered(Goal, Nth) :- Count = count(0), call(Goal), arg(1, Count, N0), N is N0 + 1, '$update'(1, Count, N), Nth = N.

%!  order_by(+Specs, :Goal) is nondet.
%   The solutions of Goal, ordered by a list of asc(Term) and desc(Term).
order_by(Specs, Goal) :-
    must_be(list, Specs),
    ( Specs == [] -> domain_error(non_empty_list, Specs) ; maplist(ordering, Specs, Orders, Keys) ),
    term_variables(Goal, Vars), append(Keys, [Vars], Columns), Row =.. [row|Columns],
    findall(Row, Goal, Rows), sorted_by(Orders, 1, Rows, Sorted), member(Row, Sorted).

ordering(Spec, Order, Key) :-
    (   var(Spec) -> instantiation_error(Spec)
    ;   Spec = asc(Key) -> Order = (@=<)
    ;   Spec = desc(Key) -> Order = (@>=)
    ;   domain_error(order_specifier, Spec)
    ).

% The sorts are stable, so the most significant column goes last.
sorted_by([], _, Rows, Rows).
sorted_by([Order|Orders], Column, Rows, Sorted) :-
    Next is Column + 1, sorted_by(Orders, Next, Rows, Partly), sort(Column, Order, Partly, Sorted).

%!  group_by(?By, ?Template, :Goal, -Bag) is nondet.
%   Bag lists Template for the solutions of Goal that agree on By.
group_by(By, Template, Goal, Bag) :-
    term_variables(By, Keys), term_variables(Keys-Goal, Vars), append(Keys, Others, Vars),
    bagof(Template, Others^Goal, Bag).

%!  findnsols(+Count, ?Template, :Goal, -List) is nondet.
%!  findnsols(+Count, ?Template, :Goal, -List, ?Tail) is nondet.
%   As findall/3 and findall/4, but gives Count solutions at a time, and the next ones on backtracking. With
%   count(N) for Count, nb_setarg/3 may change N between them.
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).
findnsols(Count, Template0, Goal0, List, Tail) :-
    ( nonvar(Count), Count = count(First) -> Counter = Count ; First = Count, Counter = count(Count) ),
    must_be(nonneg, First),
    (   First =:= 0 -> List = Tail
    ;   copy_term(Template0-Goal0, Template-Goal), Chunk = chunk(0, slots([])),
        (   call_cleanup(Goal, Last = true), push(Chunk, Template), arg(1, Chunk, Full), Counter = count(Full),
            ( Last == true -> ! ; true )
        ;   true
        ),
        Chunk = chunk(Size, Slots), '$update'(1, Chunk, 0),
        findall(X, ( between(1, Size, I), arg(I, Slots, X) ), List, Tail)
    ).

push(Chunk, X) :-
    Chunk = chunk(Size0, Slots0), Size is Size0 + 1,
    (   functor(Slots0, _, Size0)
    ->  Slots0 =.. [_|Xs], findall([], member(_, Xs), Room), append(Xs, Room, Doubled), Larger =.. [slots|Doubled],
        '$update'(2, Chunk, Larger)
    ;   true
    ),
    arg(2, Chunk, Slots), '$update'(Size, Slots, X), '$update'(1, Chunk, Size).
