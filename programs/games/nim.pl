% Nim with one heap: take at least one match and at most half. Whoever is left with the last match loses.
% A position is the number of matches.
%
%   ?- main.
%   ?- won(12).

terminalwon(0).
terminallost(1).

move(Matches, Left) :-
    Half is Matches // 2,
    between(1, Half, Taken),
    Left is Matches - Taken.

% won(+Position): the player to move can force a win. SOME move must win against ALL replies.
won(Position) :-
    (   terminalwon(Position)
    ->  true
    ;   \+ terminallost(Position),
        once(( move(Position, Offered), forall(move(Offered, Reply), won(Reply)) ))
    ).

main :-
    findall(Matches, (between(1, 20, Matches), \+ won(Matches)), Lost),
    format("The player to move loses at ~w~n", [Lost]).
