:- multifile move/1.

load(Name, Moves) :-
    ( current_prolog_flag(scratch, Folder) -> true ; current_prolog_flag(tmp_dir, Folder) ),
    format(atom(File), "~w/moves_~w.pl", [Folder, Name]),
    (   Moves == unload -> unload_file(File)
    ;   open(File, write, Out), format(Out, ":- multifile move/1.~n", []),
        forall(member(Move, Moves), format(Out, "move(~w).~n", [Move])), close(Out), consult(File)
    ),
    findall(Move, move(Move), All), print(All), nl.

main :-
    load(a, [left, up]), load(b, [right]), load(c, [down]),
    load(a, [left, up]), load(b, [right]), load(a, [up]), load(b, [right, jump]), load(b, unload).
