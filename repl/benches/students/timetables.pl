% Journeys by bus as a beginner finds them: times as terms, every route enumerated with a list of visited towns, and
% the best one picked by asking that there is no better.
:- module(timetables, [main/0]).
:- dynamic(bus/5).

main :-
    make_timetable,
    findall(To-Price-Minutes, ( town(To, N), N > 5, cheapest(tallinn, To, Price), fastest(tallinn, To, Minutes) ), All),
    write(All), nl.

town(tallinn, 1). town(rapla, 2). town(paide, 3). town(tapa, 4). town(rakvere, 5).
town(viljandi, 6). town(tartu, 7). town(elva, 8). town(valga, 9).

make_timetable :-
    town(From, A), town(To, B), not(From = To), abs(A - B) < 3, member(Hour, [6, 8, 10, 12, 14, 16, 18, 20]),
    Minute is (A * 17 + B * 29 + Hour) mod 60, Later is Hour + 1, Price is 2.5 + (A * B + Hour) mod 7 / 2.0,
    assert(bus(From, To, Price, time(Hour, Minute), time(Later, Minute))), fail.
make_timetable.

minutes(time(Hour, Minute), Minutes) :- Minutes is Hour * 60 + Minute.

before(Earlier, Later) :- minutes(Earlier, A), minutes(Later, B), A + 10 =< B.

journey(Town, Town, _, _, []).
journey(From, To, Now, Visited, [ride(From, Next, Price, Leaves, Arrives)|Rides]) :-
    not(From = To), bus(From, Next, Price, Leaves, Arrives), not(member(Next, Visited)), before(Now, Leaves),
    journey(Next, To, Arrives, [Next|Visited], Rides).

price([], 0).
price([ride(_, _, Price, _, _)|Rides], Total) :- price(Rides, Rest), Total is Rest + Price.

duration(Rides, Minutes) :-
    Rides = [ride(_, _, _, Leaves, _)|_], reverse(Rides, [ride(_, _, _, _, Arrives)|_]),
    minutes(Leaves, Start), minutes(Arrives, End), Minutes is End - Start.

least(Values, Least) :- member(Least, Values), not(( member(Other, Values), Other < Least )).

cheapest(From, To, Least) :-
    findall(Price, ( journey(From, To, time(5, 0), [From], Rides), price(Rides, Price) ), Prices),
    sort(Prices, Distinct), least(Distinct, Least).

fastest(From, To, Least) :-
    findall(Rides, journey(From, To, time(5, 0), [From], Rides), Journeys),
    setof(Minutes, Rides^( member(Rides, Journeys), duration(Rides, Minutes) ), Durations), least(Durations, Least).
