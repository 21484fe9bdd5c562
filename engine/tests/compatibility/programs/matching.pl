kind([], Kind) => Kind = empty.
kind([X], Kind), integer(X) => Kind = number.
kind(f(X, X), Kind) => Kind = twins.
kind(_, Kind) => Kind = other.
main :- forall(member(T, [[], [1], [a], _, f(A, A), f(_, _)]), ( findall(K, kind(T, K), Ks), writeln(Ks) )).
