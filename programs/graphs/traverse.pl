% Three orders in which to visit a binary tree. A tree is [] or [Value, Left, Right].
%
%   ?- main.
%   ?- tree(T), postfix(T).

% (a + b) * (c - d)
tree([*, [+, [a, [], []], [b, [], []]],
         [-, [c, [], []], [d, [], []]]]).

prefix(Tree) :- traverse(prefix, Tree).
infix(Tree) :- traverse(infix, Tree).
postfix(Tree) :- traverse(postfix, Tree).

% The orders differ only in when a node's own value has its turn.
traverse(Order, Tree) :-
    (   Tree = [Value, Left, Right]
    ->  visit_if(Order, prefix, Value),
        traverse(Order, Left),
        visit_if(Order, infix, Value),
        traverse(Order, Right),
        visit_if(Order, postfix, Value)
    ;   Tree = []
    ).

visit_if(Order, Now, Value) :-
    (   Order == Now -> operate(Value) ; true ).

operate(Value) :- format("~w ", [Value]).

main :-
    tree(Tree),
    forall(member(Order, [prefix, infix, postfix]),
           ( format("~w: ", [Order]), traverse(Order, Tree), nl )).
