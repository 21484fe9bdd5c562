% What becomes of asserted clauses when a file is loaded again, or another file has clauses for their predicate.
% The texts are written to the folder in the flag `scratch`, or else to the working folder.
load(Name, Terms) :-
    ( current_prolog_flag(scratch, Folder) -> true ; Folder = '.' ), directory_file_path(Folder, Name, File),
    setup_call_cleanup(open(File, write, Out), forall(member(Term, Terms), format(Out, "~q.~n", [Term])), close(Out)),
    consult(File), delete_file(File).

load(Name, P, Xs) :- findall(Fact, ( member(X, Xs), Fact =.. [P, X] ), Facts), load(Name, [(:- dynamic(P/1))|Facts]).

show(P) :- findall(X, call(P, X), Xs), writeln(P-Xs).

main :-
    load(a, a, [1]), retract(a(1)), assertz(a(2)), load(a, a, [2]), show(a), load(a, a, [5]), show(a),
    load(b, b, [1]), assertz(b(2)), assertz(b(3)), load(b, b, [1,2,3]), show(b),
    load(c, c, [1]), assertz(c(2)), assertz(c(3)), load(c, c, [3,2]), show(c),
    load(d, d, [1]), retract(d(1)), assertz(d(2)), load(d, d, [1]), show(d),
    load(e, e, [1,2]), retract(e(1)), asserta(e(0)), assertz(e(9)), load(e, e, [1,2]), show(e),
    load(f, f, [1,f(_)]), asserta(f(0)), assertz(f(9)), load(f, f, [7,1,8,3]), show(f),
    load(g, g, [1]), assertz(g(2)), load(g2, g, [3]), show(g),
    load(h, h, []), assertz(h(2)), load(h2, [h(3)]), show(h),
    assertz(i(1)), load(i, [i(3)]), show(i),
    assertz(j(1)), load(j, j, [3]), show(j),
    load(k, k, []), load(k2, [k(3)]), assertz(k(4)), show(k), load(k2, [k(3)]), show(k),
    load(l, l, []), assertz(l(1)), load(l, l, []), show(l), load(l, l, [1]), show(l),
    load(n, n, [1]), assertz(n(2)), assertz(n(3)), assertz(n(4)),
    load(n, [(:- dynamic(n/1)), n(1), other(1), n(2), (:- true), n(3)]), show(n),
    Text = [(:- dynamic(m/1)), (:- assertz(m(0))), m(1), (:- assertz(m(2)))], load(m, Text), load(m, Text), show(m).
