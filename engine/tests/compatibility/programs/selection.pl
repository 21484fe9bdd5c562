% Clause order and cuts survive indexing on any argument.
k(a, 1). k(_, 2). k(f(_), 3). k([], 4). k([_|_], 5). k(1, 6). k(1.0, 7). k("s", 8). k(f(_, _), 9). k(a, 10).
k(100000000000000000000, 11).
size(N, small) :- N < 10.
size(N, ten) :- N =:= 10, !.
size(N, big) :- N >= 10.
size(_, any).
max(X, Y, X) :- X >= Y, !.
max(_, Y, Y).
same(X, X, same).
same(f(X), f(X), inside).
main :-
    forall(member(K, [a, f(x), [], [x], 1, 1.0, "s", 2.0, _, 100000000000000000000]), ( findall(V, k(K, V), Vs), writeln(Vs) )),
    forall(member(N, [3, 10, 10.0, 5 + 6]), ( findall(S, size(N, S), Ss), writeln(Ss) )),
    catch(size(_, _), error(E, _), writeln(E)), ( max(3, 1, 1) -> writeln(not_steadfast) ; true ),
    findall(W, same(f(1), f(_), W), Ws), writeln(Ws).
