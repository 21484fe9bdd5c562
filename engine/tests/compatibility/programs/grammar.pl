:- use_module(library(dcg/basics)).
expression(V) --> term(T), more(T, V).
more(A, V) --> blanks, "+", !, term(T), { B is A + T }, more(B, V).
more(V, V) --> [].
term(V) --> blanks, ( number(V) -> [] ; "(", expression(V), blanks, ")" ).
peek(X), [X] --> [X].
sentence(s(N, V)) --> noun(N, Count), verb(V, Count).
noun(cat, one) --> [the, cat].
noun(cats, many) --> [cats].
verb(sleeps, one) --> [sleeps].
verb(sleep, many) --> [sleep] | [doze].
words([W|Ws]) --> string_without(` `, Cs), { Cs \== [], atom_codes(W, Cs) }, ( " " -> words(Ws) ; { Ws = [] } ).
main :-
    phrase(expression(V), `1 + (2.5 + 3)`), writeln(V),
    phrase(peek(X), [a,b], Rest), writeln(X-Rest),
    forall(phrase(sentence(S), L), writeln(S-L)), sentence(T, [cats, doze], []), writeln(T),
    phrase(words(Ws), `to be or`), writeln(Ws).
