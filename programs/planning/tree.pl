% A small tree on which the strategies visit the nodes in different orders. The goal is i.
%
%              a
%       b1   c5     d7   e2
%          f4  g6   j1   k2
%        h1  i9
%
%   ?- main.

:- ensure_loaded(strategies).

initial_state(a).

% Every strategy tests a node when it visits it, so this shows the order.
final_state(Node) :-
    format("~w ", [Node]),
    Node == i.

children(a, [b, c, d, e]).
children(c, [f, g]).
children(d, [j]).
children(e, [k]).
children(f, [h, i]).

move(Node, Child) :-
    children(Node, Children),
    member(Child, Children).

update(_, Child, Child).

legal(_).

value(Node, Value) :-
    memberchk(Node-Value, [b-1, c-5, d-7, e-2, f-4, g-6, h-1, i-9, j-1, k-2]).

main :- show_plans.
