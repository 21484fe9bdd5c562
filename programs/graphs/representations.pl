% One directed graph in three forms, and the way from each to the next.
%
%   ?- main.

% 1. Facts: the quickest to look up, but a program has only one such graph.
kante(a, b).
kante(a, c).
kante(b, d).
kante(c, d).
kante(d, a).
kante(d, e).

% 2. graph(Nodes, Edges): a term that can be passed around, and may have nodes without edges.
edge_lists(graph(Nodes, Edges)) :-
    findall(From-To, kante(From, To), Edges),
    setof(Node, Other^(kante(Node, Other) ; kante(Other, Node)), Nodes).

% 3. A list of Node-Successors: all of a node's edges in one place.
adjacency_lists(graph(Nodes, Edges), Lists) :-
    findall(Node-Successors,
            ( member(Node, Nodes), findall(To, member(Node-To, Edges), Successors) ),
            Lists).

% edge(+Graph, ?From, ?To) hides the form from a search.
edge(facts, From, To) :-
    kante(From, To).
edge(graph(_, Edges), From, To) :-
    member(From-To, Edges).
edge([List|Lists], From, To) :-
    member(From-Successors, [List|Lists]),
    member(To, Successors).

main :-
    edge_lists(Graph),
    adjacency_lists(Graph, Lists),
    forall(member(Form, [facts, Graph, Lists]),
           ( findall(To, edge(Form, d, To), Successors), format("~w~n    d leads to ~w~n", [Form, Successors]) )).
