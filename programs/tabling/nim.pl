% The game of games/nim.pl. The table judges each position once, which brings a thousand matches within reach.
%
%   ?- main.
%   ?- won(1000).

move(Matches, Left) :-
    Half is Matches // 2,
    between(1, Half, Taken),
    Left is Matches - Taken.

% won(+Position): some move leaves the opponent a position that is not won.
:- table won/1.

won(Position) :- move(Position, Offered), tnot(won(Offered)).

main :-
    findall(Matches, (between(1, 1000, Matches), tnot(won(Matches))), Lost),
    format("The player to move loses at ~w~n", [Lost]).
