% A meta-interpreter that reads static clauses and builds proofs.
parent(tom, bob). parent(bob, ann). parent(bob, pat).
ancestor(X, Y) :- parent(X, Y).
ancestor(X, Y) :- parent(X, Z), ancestor(Z, Y), X \== Y.
prove(true, true) :- !.
prove((A, B), (P, Q)) :- !, prove(A, P), prove(B, Q).
prove(G, G) :- predicate_property(G, built_in), !, call(G).
prove(G, (G :- P)) :- clause(G, B), prove(B, P).
main :- forall(prove(ancestor(tom, _), Proof), ( print(Proof), nl )), listing(ancestor/2).
