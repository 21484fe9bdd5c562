:- module(quintus,
          [ abs/2, sign/2, floor/2, ceiling/2, round/2, sqrt/2, log/2, log10/2, sin/2, cos/2, tan/2, asin/2, acos/2,
            atan/2, atan2/3, pow/3, otherwise/0, simple/1, genarg/3, on_exception/3, raise_exception/1, (mode)/1,
            no_style_check/1, skip_line/0, skip_line/1, unknown/2
          ]).
:- meta_predicate on_exception(?, 0, 0).

%!  abs(+X, -Y) is det.
%!  sign(+X, -Y) is det.
%!  floor(+X, -Y) is det.
%!  ceiling(+X, -Y) is det.
%!  round(+X, -Y) is det.
%!  sqrt(+X, -Y) is det.
%!  log(+X, -Y) is det.
%!  log10(+X, -Y) is det.
%!  sin(+X, -Y) is det.
%!  cos(+X, -Y) is det.
%!  tan(+X, -Y) is det.
%!  asin(+X, -Y) is det.
%!  acos(+X, -Y) is det.
%!  atan(+X, -Y) is det.
%!  atan2(+A, +B, -Y) is det.
%!  pow(+A, +B, -Y) is det.
%   Y is the value of the arithmetic function of that name.
abs(X, Y) :- Y is abs(X).
sign(X, Y) :- Y is sign(X).
floor(X, Y) :- Y is floor(X).
ceiling(X, Y) :- Y is ceiling(X).
round(X, Y) :- Y is round(X).
sqrt(X, Y) :- Y is sqrt(X).
log(X, Y) :- Y is log(X).
log10(X, Y) :- Y is log10(X).
sin(X, Y) :- Y is sin(X).
cos(X, Y) :- Y is cos(X).
tan(X, Y) :- Y is tan(X).
asin(X, Y) :- Y is asin(X).
acos(X, Y) :- Y is acos(X).
atan(X, Y) :- Y is atan(X).
atan2(A, B, Y) :- Y is atan2(A, B).
pow(A, B, Y) :- Y is A ** B.

%!  otherwise is det.
%   The same as true/0, for the last branch of a conditional.
otherwise.

%!  simple(@Term) is semidet.
%   Term is atomic or a variable.
simple(Term) :- \+ compound(Term).

%!  genarg(?Index, +Term, ?Argument) is nondet.
%   The same as arg/3.
genarg(Index, Term, Argument) :- arg(Index, Term, Argument).

%!  on_exception(?Ball, :Goal, :Recovery) is nondet.
%!  raise_exception(+Ball) is det.
%   The same as catch/3, with the ball first, and throw/1.
on_exception(Ball, Goal, Recovery) :- catch(Goal, Ball, Recovery).
raise_exception(Ball) :- throw(Ball).

%!  mode(+Declaration) is det.
%   Accepts a mode declaration, which has no effect.
mode(_).

%!  no_style_check(+Check) is det.
%   Turns off the warnings for single_var, for discontiguous, or for all.
no_style_check(Check) :-
    ( memberchk(Check, [all, single_var]) -> style_check(-singleton) ; true ),
    ( memberchk(Check, [all, discontiguous]) -> style_check(-(discontiguous)) ; true ).

%!  skip_line is det.
%!  skip_line(+Stream) is det.
%   Reads up to and including the end of the line.
skip_line :- skip(0'\n).
skip_line(Stream) :- skip(Stream, 0'\n).

%!  unknown(-Old, +New) is det.
%   Old is what a call of an unknown predicate does, trace or fail, and New is what it will do.
unknown(Old, New) :-
    ( current_prolog_flag(unknown, error) -> Old = trace ; Old = fail ),
    ( New == fail -> set_prolog_flag(unknown, fail) ; set_prolog_flag(unknown, error) ).
