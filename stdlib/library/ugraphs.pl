% Directed graphs as ordered lists of Vertex-Neighbours, where Neighbours is an ordered set.
:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, add_vertices/3, del_vertices/3, add_edges/3, del_edges/3,
            neighbours/3, neighbors/3, transpose_ugraph/2, ugraph_union/3, complement/2, compose/3,
            transitive_closure/2, reachable/3, top_sort/2
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Graph has these Vertices, the From-To Edges, and the vertices at their ends.
vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, Sorted), pairs_keys_values(Sorted, Froms, Tos), append([Vertices, Froms, Tos], Mentioned),
    sort(Mentioned, All), group_pairs_by_key(Sorted, Groups), adjacency(All, Groups, Graph).

adjacency([], _, []).
adjacency([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    ( Groups = [From-Tos|Rest], From == Vertex -> Neighbours = Tos ; Neighbours = [], Rest = Groups ),
    adjacency(Vertices, Rest, Graph).

%!  vertices(+Graph, -Vertices) is det.
%   Vertices is the ordered set of the vertices of Graph.
vertices(Graph, Vertices) :- pairs_keys(Graph, Vertices).

%!  edges(+Graph, -Edges) is det.
%   Edges is the ordered set of the From-To edges of Graph.
edges(Graph, Edges) :- foldl(edges_from, Graph, Edges, []).

edges_from(From-Tos, Edges, Tail) :- foldl(edge(From), Tos, Edges, Tail).

edge(From, To, [From-To|Edges], Edges).

%!  add_vertices(+Graph0, +Vertices, -Graph) is det.
%!  add_edges(+Graph0, +Edges, -Graph) is det.
%   Graph is Graph0 with more vertices or edges.
add_vertices(Graph0, Vertices, Graph) :- vertices_edges_to_ugraph(Vertices, [], New), ugraph_union(Graph0, New, Graph).
add_edges(Graph0, Edges, Graph) :- vertices_edges_to_ugraph([], Edges, New), ugraph_union(Graph0, New, Graph).

%!  del_vertices(+Graph0, +Vertices, -Graph) is det.
%   Graph is Graph0 without Vertices and the edges that touch them.
del_vertices(Graph0, Vertices, Graph) :- sort(Vertices, Gone), convlist(surviving(Gone), Graph0, Graph).

surviving(Gone, Vertex-Tos0, Vertex-Tos) :- \+ ord_memberchk(Vertex, Gone), ord_subtract(Tos0, Gone, Tos).

%!  del_edges(+Graph0, +Edges, -Graph) is det.
%   Graph is Graph0 without Edges. It keeps every vertex.
del_edges(Graph0, Edges, Graph) :-
    vertices(Graph0, Vertices), edges(Graph0, Old), sort(Edges, Gone), ord_subtract(Old, Gone, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Graph).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   Neighbours is the ordered set of the vertices that an edge from Vertex leads to.
neighbours(Vertex, [From-Tos|Graph], Neighbours) :-
    ( From == Vertex -> Neighbours = Tos ; neighbours(Vertex, Graph, Neighbours) ).
neighbors(Vertex, Graph, Neighbours) :- neighbours(Vertex, Graph, Neighbours).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%   Transposed has every edge of Graph turned round.
transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices), edges(Graph, Edges), transpose_pairs(Edges, Turned),
    vertices_edges_to_ugraph(Vertices, Turned, Transposed).

%!  ugraph_union(+Graph1, +Graph2, -Graph) is det.
%   Graph has the vertices and edges of both graphs.
ugraph_union(Graph1, Graph2, Graph) :-
    append(Graph1, Graph2, Both), keysort(Both, Sorted), group_pairs_by_key(Sorted, Groups),
    maplist(united, Groups, Graph).

united(Vertex-Sets, Vertex-Tos) :- ord_union(Sets, Tos).

%!  complement(+Graph, -Complement) is det.
%   Complement joins two different vertices just where Graph does not.
complement(Graph, Complement) :- vertices(Graph, Vertices), maplist(unjoined(Vertices), Graph, Complement).

unjoined(Vertices, Vertex-Tos, Vertex-Others) :-
    ord_add_element(Tos, Vertex, Joined), ord_subtract(Vertices, Joined, Others).

%!  compose(+Graph1, +Graph2, -Graph) is det.
%   Graph has an edge for each edge of Graph1 followed by one of Graph2.
compose(Graph1, Graph2, Graph) :-
    vertices(Graph2, Vertices), add_vertices(Graph1, Vertices, First), ord_list_to_assoc(Graph2, Second),
    maplist(followed_by(Second), First, Graph).

followed_by(Second, Vertex-Middles, Vertex-Tos) :- convlist(successors(Second), Middles, Sets), ord_union(Sets, Tos).

successors(Table, Vertex, Tos) :- get_assoc(Vertex, Table, Tos).

%!  transitive_closure(+Graph, -Closure) is det.
%   Closure has an edge for each path of one or more edges in Graph.
transitive_closure(Graph, Closure) :- ord_list_to_assoc(Graph, Table), maplist(beyond(Table), Graph, Closure).

beyond(Table, Vertex-Tos, Vertex-Reached) :- empty_assoc(None), visit(Tos, Table, None, Reached).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%   Vertices is the ordered set of Vertex and all that a path from it leads to.
reachable(Vertex, Graph, Vertices) :- ord_list_to_assoc(Graph, Table), beyond(Table, Vertex-[Vertex], _-Vertices).

visit([], _, Seen, Reached) :- assoc_to_keys(Seen, Reached).
visit([Vertex|Stack], Table, Seen0, Reached) :-
    (   get_assoc(Vertex, Seen0, _) -> visit(Stack, Table, Seen0, Reached)
    ;   put_assoc(Vertex, Seen0, true, Seen), successors(Table, Vertex, Tos), append(Tos, Stack, Deeper),
        visit(Deeper, Table, Seen, Reached)
    ).

%!  top_sort(+Graph, -Sorted) is semidet.
%   Sorted lists the vertices so that every edge points forwards. Fails if Graph has a cycle.
top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Transposed), maplist(in_degree, Transposed, Degrees),
    convlist(source, Degrees, Sources), ord_list_to_assoc(Degrees, Waiting), ord_list_to_assoc(Graph, Table),
    release(Sources, Table, Waiting, Order), same_length(Graph, Order), Sorted = Order.

in_degree(Vertex-Froms, Vertex-Degree) :- length(Froms, Degree).

source(Vertex-0, Vertex).

release([], _, _, []).
release([Vertex|Ready0], Table, Waiting0, [Vertex|Order]) :-
    successors(Table, Vertex, Tos), foldl(one_fewer, Tos, Ready0-Waiting0, Ready-Waiting),
    release(Ready, Table, Waiting, Order).

one_fewer(Vertex, Ready0-Waiting0, Ready-Waiting) :-
    get_assoc(Vertex, Waiting0, Degree0, Waiting, Degree), Degree is Degree0 - 1,
    ( Degree =:= 0 -> Ready = [Vertex|Ready0] ; Ready = Ready0 ).
