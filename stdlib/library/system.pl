% Built-ins of SWI-Prolog that programs use now and then, and settings that mean nothing here.
:- module(system_extras,
          [ setup_call_catcher_cleanup/4, call_dcg/3, nth_clause/3, blob/2, load_files/1, with_mutex/2,
            stream_position_data/3, thread_self/1, set_prolog_stack/2, license/1, guitracer/0, gtrace/0
          ]).
:- meta_predicate
    setup_call_catcher_cleanup(0, 0, ?, 0), call_dcg(//, ?, ?), nth_clause(:, ?, -), load_files(:), with_mutex(+, 0).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Ending, :Cleanup) is nondet.
%   As setup_call_cleanup/3, but Cleanup runs only if Ending unifies with how Goal ended: exit, fail, ! or
%   exception(Ball).
setup_call_catcher_cleanup(Setup, Goal, Ending, Cleanup) :-
    How = how(!), setup_call_cleanup(Setup, watched(Goal, How), ( How = how(Ending) -> Cleanup ; true )).

watched(Goal, How) :-
    catch(call_cleanup(Goal, Last = true), Ball, ( '$update'(1, How, exception(Ball)), throw(Ball) )),
    ( Last == true -> !, '$update'(1, How, exit) ; true ).
watched(_, How) :- '$update'(1, How, fail), fail.

%!  call_dcg(:Body, ?Before, ?After) is nondet.
%   As phrase/3, for a state that need not be a list.
call_dcg(Qualified, Before, After) :-
    strip_module(Qualified, Module, Body), must_be(nonvar, Body),
    dcg_translate_rule((step --> Body), (step(Before, After) :- Goal)), call(Module:Goal).

%!  nth_clause(:Head, ?Position, -Reference) is nondet.
%   Reference names the clause at this Position, counted from 1, of Head's predicate.
nth_clause(Qualified, Position, Reference) :-
    strip_module(Qualified, Module, Head), functor(Head, Name, Arity), functor(General, Name, Arity),
    findall(Own, clause(Module:General, _, Own), References), nth1(Position, References, Reference).

%!  blob(@Term, ?Type) is semidet.
%   Term is an atom, of Type text, or the empty list, of Type reserved_symbol.
blob(Term, Type) :- ( Term == [] -> Type = reserved_symbol ; atom(Term), Type = text ).

%!  stream_position_data(?Field, +Position, ?Value) is nondet.
%   Position, from stream_property/2 or read_term/2, has this char_count, line_count, line_position or byte_count.
stream_position_data(char_count, '$stream_position'(Value, _, _, _), Value).
stream_position_data(line_count, '$stream_position'(_, Value, _, _), Value).
stream_position_data(line_position, '$stream_position'(_, _, Value, _), Value).
stream_position_data(byte_count, '$stream_position'(_, _, _, Value), Value).

%!  load_files(:Files) is det.
%   The same as consult/1.
load_files(Files) :- consult(Files).

%!  with_mutex(+Mutex, :Goal) is semidet.
%!  thread_self(-Thread) is det.
%   There is one thread, main, so with_mutex/2 is once/1.
with_mutex(_, Goal) :- once(Goal).
thread_self(main).

%!  set_prolog_stack(+Stack, +Setting) is det.
%!  license(+Name) is det.
%!  guitracer is det.
%   A license is for people to read. The other two only warn that they have no effect.
set_prolog_stack(_, _) :- '$no_effect'('set_prolog_stack/2').
license(_).
guitracer :- '$no_effect'('guitracer/0').

%!  gtrace is det.
%   The same as trace/0.
gtrace :- trace.
