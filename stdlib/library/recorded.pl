% Flags and the recorded database. Of a compound key only the name and arity count.
:- module(recorded,
          [ flag/3, get_flag/2, set_flag/2, current_flag/1, recorda/2, recorda/3, recordz/2, recordz/3, recorded/2,
            recorded/3, current_key/1, instance/2
          ]).
:- dynamic flag_value/2, record/2.

key(Given, Key) :-
    (   ( atom(Given) ; integer(Given) ; Given == [] ) -> Key = Given
    ;   compound(Given) -> compound_name_arity(Given, Name, Arity), compound_name_arity(Key, Name, Arity)
    ;   var(Given) -> instantiation_error(Given)
    ;   type_error(key, Given)
    ).

%!  flag(+Key, -Old, +New) is semidet.
%   The flag Key had the value Old, at first 0, and now has New: an atom, or the value of an expression.
flag(Key, Old, New) :- get_flag(Key, Old), set_flag(Key, New).

%!  get_flag(+Key, -Value) is det.
%!  set_flag(+Key, +Value) is det.
%   Reads or sets a flag of flag/3.
get_flag(Given, Value) :- key(Given, Key), ( flag_value(Key, Stored) -> Value = Stored ; Value = 0 ).

set_flag(Given, New) :-
    key(Given, Key), ( atom(New) -> Value = New ; Value is New ),
    retractall(flag_value(Key, _)), assertz(flag_value(Key, Value)).

%!  current_flag(?Key) is nondet.
%   Key names a flag that has been set.
current_flag(Key) :- flag_value(Key, _).

%!  recorda(+Key, @Term) is det.
%!  recorda(+Key, @Term, -Reference) is det.
%!  recordz(+Key, @Term) is det.
%!  recordz(+Key, @Term, -Reference) is det.
%   Stores a copy of Term as the first or the last record under Key. erase/1 takes the Reference.
recorda(Given, Term) :- key(Given, Key), asserta(record(Key, Term)).
recorda(Given, Term, Reference) :- key(Given, Key), asserta(record(Key, Term), Reference).
recordz(Given, Term) :- key(Given, Key), assertz(record(Key, Term)).
recordz(Given, Term, Reference) :- key(Given, Key), assertz(record(Key, Term), Reference).

%!  recorded(?Key, ?Term) is nondet.
%!  recorded(?Key, ?Term, ?Reference) is nondet.
%   Term is recorded under Key.
recorded(Key, Term) :- record(Key, Term).
recorded(Key, Term, Reference) :- clause(record(Key, Term), true, Reference).

%!  current_key(?Key) is nondet.
%   Something is recorded under Key.
current_key(Key) :- distinct(Key, record(Key, _)).

%!  instance(+Reference, -Term) is semidet.
%   Term is the record or the clause that Reference names.
instance(Reference, Term) :-
    (   recorded(_, Recorded, Reference) -> Term = Recorded
    ;   clause(Qualified, Body, Reference), strip_module(Qualified, _, Head), Term = (Head :- Body)
    ).
