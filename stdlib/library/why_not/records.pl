% What why_not/1 notes while a goal runs. The records are changed in place, so that they outlast backtracking.
:- module(why_not_records,
          [ new_table/1, found/4, add_record/4, put_record/4, records/2, field/3, goal_with_id/3, increment/3,
            is_negation/1
          ]).

% A prime, since the sites of a program differ mostly in their high bits.
buckets(1021).

%!  new_table(-Table) is det.
new_table(Table) :- buckets(Count), length(Buckets, Count), maplist(=([]), Buckets), Table =.. [buckets|Buckets].

%!  found(+Table, +Hash, +Key, -Record) is semidet.
found(Table, Hash, Key, Record) :-
    functor(Table, _, Count), At is Hash mod Count + 1, arg(At, Table, Chain), in_chain(Chain, Key, Record).

in_chain(link(Own, Kept, Next), Key, Record) :- ( Own == Key -> Record = Kept ; in_chain(Next, Key, Record) ).

%!  add_record(+Table, +Hash, +Key, +Record) is det.
%   Adds a copy of Record, at the end of its chain, so that no record which is in use is copied.
add_record(Table, Hash, Key, Record) :-
    functor(Table, _, Count), At is Hash mod Count + 1, add_link(At, Table, link(Key, Record, [])).

add_link(At, Holder, Link) :-
    arg(At, Holder, Next), ( Next == [] -> '$update'(At, Holder, Link) ; add_link(3, Next, Link) ).

%!  put_record(+Table, +Hash, +Key, +Record) is det.
%   Adds Record, or changes the one that is there into it.
put_record(Table, Hash, Key, Record) :-
    (   found(Table, Hash, Key, Known) -> forall(arg(At, Record, Value), '$update'(At, Known, Value))
    ;   add_record(Table, Hash, Key, Record)
    ).

%!  records(+Table, -Records) is det.
records(Table, Records) :- Table =.. [_|Chains], foldl(chain_records, Chains, Records, []).

chain_records([], Records, Records).
chain_records(link(_, Record, Next), [Record|Records], Rest) :- chain_records(Next, Records, Rest).

%!  field(+Name, +Record, -Value) is semidet.
%   Reads the record of a goal of the program's text, or of the calls of one predicate that a built-in makes:
%     id         a number that rises in the order in which the goals were first called
%     site       where it is written
%     callee     its predicate, as Module:Name/Arity
%     kind       as in library(interpreter)
%     parent     the id of the goal that first led to it, or 0
%     owner      the callee of that goal
%     sign       1, or -1 under an odd number of negations
%     calls, answers
%     dead_ends  how often it failed by itself, and not because a goal inside it did
%     samples    a compound term with some of those calls, each as sample(Goal)
field(id, goal(about(X, _, _, _, _, _, _, _), _, _, _, _, _), X).
field(site, goal(about(_, X, _, _, _, _, _, _), _, _, _, _, _), X).
field(callee, goal(about(_, _, X, _, _, _, _, _), _, _, _, _, _), X).
field(kind, goal(about(_, _, _, _, X, _, _, _), _, _, _, _, _), X).
field(parent, goal(about(_, _, _, _, _, X, _, _), _, _, _, _, _), X).
field(owner, goal(about(_, _, _, _, _, _, X, _), _, _, _, _, _), X).
field(sign, goal(about(_, _, _, _, _, _, _, X), _, _, _, _, _), X).
field(calls, goal(_, X, _, _, _, _), X).
field(answers, goal(_, _, X, _, _, _), X).
field(dead_ends, goal(_, _, _, X, _, _), X).
field(samples, goal(_, _, _, _, X, _), X).

%!  goal_with_id(+Records, +Id, -Goal) is semidet.
goal_with_id(Records, Id, Goal) :- member(Goal, Records), field(id, Goal, Id), !.

%!  is_negation(+Callee) is semidet.
is_negation(_:Predicate) :- memberchk(Predicate, [(\+)/1, not/1, tnot/1]).

%!  increment(+Position, +Record, -Count) is det.
increment(At, Record, Count) :- arg(At, Record, Before), Count is Before + 1, '$update'(At, Record, Count).
