% Constraints on lists. Those without a rule of their own are stated with simpler ones.
:- module(clpfd_globals,
          [ all_different/1, all_distinct/1, sum/3, scalar_product/4, element/3, tuples_in/2, global_cardinality/2,
            global_cardinality/3, circuit/1, cumulative/1, cumulative/2, serialized/2, disjoint2/1, automaton/3,
            automaton/8, chain/2, lex_chain/1, transpose/2
          ]).
:- use_module([library(clpfd), library(clpfd/expressions), library(clpfd/sets)]).

%!  all_different(+Vars) is semidet.
%!  all_distinct(+Vars) is semidet.
%   No two of Vars are equal. all_different/1 acts when one is bound. all_distinct/1 costs more, and removes every value
%   that would leave the others too few.
all_different(Vars) :- fd_terms(Vars), '$fd_add'(all_different, Vars).
all_distinct(Vars) :- all_different(Vars), '$fd_add'(all_distinct, Vars).

%!  sum(+Vars, +Comparison, ?Expression) is semidet.
%!  scalar_product(+Factors, +Vars, +Comparison, ?Expression) is semidet.
%   The sum of Vars, or of each times its integer factor, compares so with Expression. Comparison is `#=` or the like.
sum(Vars, Comparison, Expression) :-
    fd_terms(Vars), comparison(Comparison), total(Vars, 0, Sum), '$fd_post'(Comparison, Sum, Expression, 1).

scalar_product(Factors, Vars, Comparison, Expression) :-
    must_be(list(integer), Factors), fd_terms(Vars), comparison(Comparison),
    products(Factors, Vars, 0, Sum), '$fd_post'(Comparison, Sum, Expression, 1).

comparison(Name) :-
    (   var(Name) -> instantiation_error(Name)
    ;   ( Name == (#\=) ; is_order(Name) ) -> true
    ;   domain_error(scalar_product_relation, Name)
    ).

is_order(#=).
is_order(#<).
is_order(#>).
is_order(#=<).
is_order(#>=).

total([], Sum, Sum).
total([Term|Terms], Left, Sum) :- total(Terms, Left + Term, Sum).

products([], [], Sum, Sum).
products([Factor|Factors], [Var|Vars], Left, Sum) :- products(Factors, Vars, Left + Factor * Var, Sum).

%!  element(?Index, +Items, ?Value) is semidet.
%   Value is the item at Index, counted from 1.
element(Index, Items, Value) :- fd_terms(Items), fd_terms([Index, Value]), '$fd_add'(element, [Index, Value|Items]).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each list of variables in Tuples is one of Rows, which are lists of integers.
tuples_in(Tuples, Rows) :-
    must_be(list(list), Tuples), maplist(fd_terms, Tuples),
    ( is_list(Rows), layout(Rows, 0, Entries, Starts) -> true ; must_be(list(list(integer)), Rows) ),
    compound_name_arguments(Table, entries, Entries),
    maplist(tuple_in(Table, Starts), Tuples).

% The entries of all rows in one list, and Width-Start for each row.
layout([], _, [], []).
layout([Row|Rows], Start, Entries, [Width-Start|Starts]) :-
    is_list(Row), entries(Row, Entries, More, 0, Width), Next is Start + Width, layout(Rows, Next, More, Starts).

entries([], More, More, Width, Width).
entries([Entry|Row], [Entry|Entries], More, Seen, Width) :-
    integer(Entry), Next is Seen + 1, entries(Row, Entries, More, Next, Width).

tuple_in(Table, Starts, Tuple) :-
    length(Tuple, Width), fitting(Starts, Width, Rows), length(Rows, Count), append(Tuple, Rows, Args),
    '$fd_add'(table, [Table, Count, Width|Args]).

fitting([], _, []).
fitting([Own-Start|Starts], Width, Rows) :-
    ( Own =:= Width -> Rows = [Start|More] ; Rows = More ), fitting(Starts, Width, More).

%!  global_cardinality(+Vars, +Pairs) is semidet.
%!  global_cardinality(+Vars, +Pairs, +Options) is semidet.
%   Each of Vars is a key of the Key-Count in Pairs, and just Count of them are Key. With the option
%   `cost(Cost, Matrix)`, Matrix has a row for each variable and a column for each key, and Cost sums the chosen
%   entries. `consistency(value)` prunes less, and costs less.
global_cardinality(Vars, Pairs) :- global_cardinality(Vars, Pairs, []).

global_cardinality(Vars, Pairs, Options) :-
    fd_terms(Vars), must_be(list, Pairs), must_be(list, Options), maplist(key_count, Pairs, Keys, Counts),
    delete(Options, cost(_, _), Unary), '$heeded_options'('global_cardinality/3', Unary, [consistency]),
    ( is_set(Keys) -> true ; domain_error(gcc_unique_key_pairs, Pairs) ),
    list_to_fdset(Keys, Set), fdset_to_range(Set, Domain), Vars ins Domain,
    length(Vars, Length), Counts ins 0..Length, sum(Counts, #=, Length),
    maplist(occurrences(Vars), Keys, Counts),
    (   memberchk(consistency(value), Options) -> true
    ;   length(Keys, Size), foldl(pair_parts, Pairs, Parts, Vars), '$fd_add'(cardinality, [Size|Parts])
    ),
    (   memberchk(cost(Cost, Matrix), Options)
    ->  must_be(list(list(integer)), Matrix), maplist(key_cost(Keys), Vars, Matrix, Costs), sum(Costs, #=, Cost)
    ;   true
    ).

key_count(Pair, Key, Count) :-
    (   var(Pair) -> instantiation_error(Pair)
    ;   Pair = Key-Count -> must_be(integer, Key), fd_term(Count)
    ;   domain_error(gcc_pair, Pair)
    ).

pair_parts(Key-Count, [Key, Count|Parts], Parts).

occurrences(Vars, Key, Count) :- maplist(is_key(Key), Vars, Truths), sum(Truths, #=, Count).

is_key(Key, Var, Truth) :- reify(Var #= Key, Truth).

key_cost(Keys, Var, Row, Cost) :- element(Index, Keys, Var), element(Index, Row, Cost).

%!  circuit(+Successors) is semidet.
%   The list gives the next node for each node from 1 on, and they make one tour through all nodes.
circuit(Successors) :-
    fd_terms(Successors), length(Successors, Length), Successors ins 1..Length,
    (   Length > 1 -> foldl(leaves, Successors, 1, _), all_distinct(Successors), '$fd_add'(connected, Successors)
    ;   true
    ).

leaves(Successor, Node, Next) :- Successor #\= Node, Next is Node + 1.

%!  cumulative(+Tasks) is semidet.
%!  cumulative(+Tasks, +Options) is semidet.
%   The `task(Start, Duration, End, Use, Name)` that run at one time never use more than `limit(Limit)`, by default 1.
cumulative(Tasks) :- cumulative(Tasks, []).

cumulative(Tasks, Options) :-
    must_be(list(list), [Tasks, Options]),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> must_be(integer, Limit)
    ;   domain_error(cumulative_options_empty_or_limit, Options)
    ),
    foldl(task_parts, Tasks, Parts, []), '$fd_add'(cumulative, [Limit|Parts]).

task_parts(task(Start, Duration, End, Use, _), [Start, End, Use|Parts], Parts) :-
    fd_terms([Start, Duration, End, Use]), Duration #> 0, Use #>= 0, Start + Duration #= End.

%!  serialized(+Starts, +Durations) is semidet.
%   No two of the tasks with these starts and integer durations overlap.
serialized(Starts, Durations) :-
    fd_terms(Starts), must_be(list(integer), Durations), Durations ins 0..sup,
    pairs_keys_values(Tasks, Starts, Durations), each_pair(Tasks, in_turn).

in_turn(A-LengthA, B-LengthB) :- Before is -LengthA, Lead in inf..Before \/ LengthB..sup, Lead #= A - B.

each_pair([], _).
each_pair([Item|Items], Relation) :- maplist(call(Relation, Item), Items), each_pair(Items, Relation).

%!  disjoint2(+Rectangles) is semidet.
%   No two of the `Name(X, Width, Y, Height)` overlap.
disjoint2(Rectangles) :- must_be(list, Rectangles), each_pair(Rectangles, beside).

beside(A, B) :-
    A =.. [_, AX, AW, AY, AH], B =.. [_, BX, BW, BY, BH],
    AX + AW #=< BX #\/ BX + BW #=< AX #\/ AY + AH #=< BY #\/ BY + BH #=< AY.

%!  automaton(+Signature, +Nodes, +Arcs) is semidet.
%!  automaton(?Sequence, ?Template, +Signature, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%   The integers of Signature label a path of `arc(From, Label, To)` from a `source(Node)` to a `sink(Node)` of Nodes.
%   Counters are variables that go from Initials to Finals: `arc(From, Label, To, Expressions)` gives their next values,
%   in which the variables of Template stand for the parts of that step's element of Sequence.
automaton(Signature, Nodes, Arcs) :- automaton(_, _, Signature, Nodes, Arcs, [], [], _).

automaton(Sequence, Template, Signature, Nodes, Arcs, Counters, Initials, Finals) :-
    must_be(list(list), [Signature, Nodes, Arcs, Counters, Initials]),
    ( var(Sequence) -> Sequence = Signature ; must_be(list, Sequence) ),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    node_numbers(Nodes, Moves, Numbers), findall(Row, transition(Moves, Numbers, Row), Rows),
    end_state(source, Nodes, Numbers, First), end_state(sink, Nodes, Numbers, Last),
    path(Signature, First, Last, Steps, Choices), tuples_in(Steps, Rows),
    (   Counters == [] -> Finals = []
    ;   transpose(Updates, ByCounter), foldl(count(Template-Counters-ByCounter), Sequence, Choices, Initials, Ends),
        Finals = Ends
    ).

arc_parts(Counters, Arc, From-Label-To, Updates) :-
    ( Arc = arc(From, Label, To) -> Updates = Counters ; Arc = arc(From, Label, To, Updates), is_list(Updates) ).

node_numbers(Nodes, Moves, Numbers) :-
    findall(Node, ( member(From-_-To, Moves), member(Node, [From, To]) ; member(End, Nodes), arg(1, End, Node) ), All),
    sort(All, Names), findall(Name-Number, nth1(Number, Names, Name), Pairs), list_to_assoc(Pairs, Numbers).

transition(Moves, Numbers, [State, Label, Next, Choice]) :-
    nth1(Choice, Moves, From-Label-To), get_assoc(From, Numbers, State), get_assoc(To, Numbers, Next).

end_state(Kind, Nodes, Numbers, State) :-
    findall(Number, ( End =.. [Kind, Node], member(End, Nodes), get_assoc(Node, Numbers, Number) ), States),
    list_to_fdset(States, Set), State in_set Set.

path([], Last, Last, [], []).
path([Label|Labels], State, Last, [[State, Label, Next, Choice]|Steps], [Choice|Choices]) :-
    path(Labels, Next, Last, Steps, Choices).

% Other variables in the expressions stay what they are.
count(Template-Counters-Updates, Element, Choice, Values, Nexts) :-
    term_variables(Template-Counters, Own), term_variables(Own-Updates, All), append(Own, Shared, All),
    copy_term_nat(Template-Counters-Updates-Shared, Element-Values-Expressions-Shared),
    maplist(chosen(Choice), Expressions, Nexts).

chosen(Choice, Expressions, Value) :- maplist(#=, Values, Expressions), element(Choice, Values, Value).

%!  chain(+Vars, +Comparison) is semidet.
%   Each of Vars compares so with the next. Comparison is `#=`, `#<`, `#>`, `#=<` or `#>=`.
chain(Vars, Comparison) :-
    fd_terms(Vars), must_be(ground, Comparison),
    ( is_order(Comparison) -> each_neighbour(Vars, Comparison) ; domain_error(chain_relation, Comparison) ).

each_neighbour([], _).
each_neighbour([First|Items], Relation) :- foldl(neighbour(Relation), Items, First, _).

neighbour(Relation, Item, Previous, Item) :- call(Relation, Previous, Item).

%!  lex_chain(+Lists) is semidet.
%   Each of the equally long Lists is lexicographically no greater than the next.
lex_chain(Lists) :- must_be(list(list), Lists), maplist(fd_terms, Lists), each_neighbour(Lists, lex_at_most(1)).

% Tied says whether the lists have been equal so far.
lex_at_most(_, [], []) :- !.
lex_at_most(Tied, [A|As], [B|Bs]) :-
    Tied #==> A #=< B, ( As == [] -> true ; reify(Tied #/\ A #= B, Still) ), lex_at_most(Still, As, Bs).

%!  transpose(+Rows, -Columns) is semidet.
%   Columns are those of the equally long Rows.
transpose(Rows, Columns) :-
    must_be(list(list), Rows), ( Rows = [First|_] -> columns(First, Rows, Columns) ; Columns = [] ).

columns([], Rows, []) :- maplist(==([]), Rows).
columns([_|Count], Rows, [Column|Columns]) :- firsts(Rows, Column, Rests), columns(Count, Rests, Columns).

firsts([], [], []).
firsts([[First|Rest]|Rows], [First|Firsts], [Rest|Rests]) :- firsts(Rows, Firsts, Rests).
