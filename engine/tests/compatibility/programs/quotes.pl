text("ab").
:- set_prolog_flag(double_quotes, codes).
text("ab").
:- set_prolog_flag(double_quotes, chars).
text("ab").
:- set_prolog_flag(double_quotes, atom).
text("ab").
text('one \
line').
text(0'a). text(`ab`). text('õun'). text(яблоко).
main :- forall(text(T), ( writeq(T), nl )).
