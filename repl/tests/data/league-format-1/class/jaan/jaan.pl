:- module(jaan, [jaan/1]).
jaan(_) :- writeln(stuck), fail.
