% The problems that search.test.js makes pages of.
road(s, a, 1). road(s, b, 4). road(a, b, 1). road(a, c, 5). road(b, c, 1). road(b, s, 1). road(c, g, 2). road(a, g, 4).
drive(From, To, To, Km) :- road(From, To, Km).
crow(s, 3). crow(a, 3). crow(b, 3). crow(c, 2). crow(g, 0).

grow(N, Digit, M, 1) :- between(0, 1, Digit), M is 2 * N + Digit.

odd('</script><img src=x>&amp;Õ').

tree([children(below), eval(worth)]).
below(a, [b, c, d]). below(b, [b1, b2, b3]). below(c, [c1, c2, c3]). below(d, [d1, d2, d3]).
worth(Leaf, Value) :- memberchk(Leaf-Value, [b1-3, b2-12, b3-8, c1-2, c2-4, c3-6, d1-14, d2-5, d3-2]).

heap([moves(take), apply(leave), eval(lost), pass(=)]).
take(Heap, Count) :- between(1, 3, Count), Count =< Heap.
leave(Heap, Count, Left) :- Left is Heap - Count.
lost(Heap, Value) :- ( Heap =:= 0 -> Value = -1 ; Value = 0 ).
