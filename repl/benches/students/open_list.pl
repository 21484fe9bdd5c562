% Breadth-first and best-first search as a beginner writes them: whole paths on an open list, a closed list searched
% with not(member(...)), and a distance in floats.
:- module(open_list, [main/0]).

main :-
    breadth_first([[at(1, 1)]], [], Short), length(Short, Steps),
    best_first([0-[at(1, 1)]], [], Greedy), length(Greedy, More),
    write(Steps-More), nl.

size(64).

wall(X, Y) :- X mod 4 =:= 2, X mod 8 < 4, size(Size), Y < Size - 1.
wall(X, Y) :- X mod 4 =:= 2, X mod 8 > 4, Y > 2.

next(at(X, Y), at(X1, Y)) :- X1 is X + 1.
next(at(X, Y), at(X1, Y)) :- X1 is X - 1.
next(at(X, Y), at(X, Y1)) :- Y1 is Y + 1.
next(at(X, Y), at(X, Y1)) :- Y1 is Y - 1.

move(From, at(X, Y)) :- next(From, at(X, Y)), size(Size), X >= 1, X =< Size, Y >= 1, Y =< Size, not(wall(X, Y)).

goal(at(Size, Size)) :- size(Size).

distance(at(X, Y), Distance) :- goal(at(GX, GY)), Distance is sqrt((GX - X) ** 2 + (GY - Y) ** 2) * 1.5.

breadth_first([[State|Path]|_], _, [State|Path]) :- goal(State).
breadth_first([[State|_]|Open], Closed, Found) :- member(State, Closed), breadth_first(Open, Closed, Found).
breadth_first([[State|Path]|Open], Closed, Found) :-
    not(member(State, Closed)),
    findall([Next, State|Path], ( move(State, Next), not(member(Next, Path)) ), Children),
    append(Open, Children, Open1), breadth_first(Open1, [State|Closed], Found).

best_first([_-[State|Path]|_], _, [State|Path]) :- goal(State).
best_first([_-[State|Path]|Open], Closed, Found) :-
    findall(Distance-[Next, State|Path],
            ( move(State, Next), not(member(Next, Closed)), distance(Next, Distance) ),
            Children),
    findall(Next, member(_-[Next|_], Children), Seen), append(Seen, Closed, Closed1),
    append(Children, Open, Unsorted), keysort(Unsorted, Open1), best_first(Open1, Closed1, Found).
