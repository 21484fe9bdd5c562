:- module(anu, [anu/1]).
anu(_) :- retract(ruut(3,1,1)), retract(ruut(4,2,0)), assert(ruut(3,1,0)), assert(ruut(4,2,1)).
