:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1, is_graph/1, is_lower/1,
            is_upper/1, is_punct/1, is_space/1, is_white/1, is_period/1, is_quote/1, is_newline/1, is_endline/1,
            is_digit/3, to_lower/2, to_upper/2, upper_lower/2
          ]).

%!  is_alnum(?Char) is nondet.
%!  is_alpha(?Char) is nondet.
%!  is_ascii(?Char) is nondet.
%!  is_cntrl(?Char) is nondet.
%!  is_csym(?Char) is nondet.
%!  is_csymf(?Char) is nondet.
%!  is_digit(?Char) is nondet.
%!  is_graph(?Char) is nondet.
%!  is_lower(?Char) is nondet.
%!  is_upper(?Char) is nondet.
%!  is_punct(?Char) is nondet.
%!  is_space(?Char) is nondet.
%!  is_white(?Char) is nondet.
%!  is_period(?Char) is nondet.
%!  is_quote(?Char) is nondet.
%!  is_newline(?Char) is nondet.
%!  is_endline(?Char) is nondet.
%   Char, a character or a code, is of that type of code_type/2.
is_alnum(C) :- code_type(C, alnum).
is_alpha(C) :- code_type(C, alpha).
is_ascii(C) :- code_type(C, ascii).
is_cntrl(C) :- code_type(C, cntrl).
is_csym(C) :- code_type(C, csym).
is_csymf(C) :- code_type(C, csymf).
is_digit(C) :- code_type(C, digit).
is_graph(C) :- code_type(C, graph).
is_lower(C) :- code_type(C, lower).
is_upper(C) :- code_type(C, upper).
is_punct(C) :- code_type(C, punct).
is_space(C) :- code_type(C, space).
is_white(C) :- code_type(C, white).
is_period(C) :- code_type(C, period).
is_quote(C) :- code_type(C, quote).
is_newline(C) :- code_type(C, newline).
is_endline(C) :- code_type(C, end_of_line).

%!  is_digit(?Code, +Base, ?Weight) is nondet.
%   Code is the digit of this Weight in Base.
is_digit(Code, Base, Weight) :-
    ( var(Code) -> Lower = Code ; to_lower(Code, Lower) ),
    nth0(Weight, `0123456789abcdefghijklmnopqrstuvwxyz`, Lower), Weight < Base.

%!  to_lower(+Char, -Code) is det.
%!  to_upper(+Char, -Code) is det.
%   Code is that of Char in lower or upper case.
to_lower(Char, Code) :- recased(downcase_atom, Char, Code).
to_upper(Char, Code) :- recased(upcase_atom, Char, Code).

recased(Convert, Given, Code) :-
    ( integer(Given) -> char_code(Char, Given) ; Char = Given ),
    call(Convert, Char, Converted),
    ( atom_length(Converted, 1) -> char_code(Converted, Code) ; char_code(Char, Code) ).

%!  upper_lower(?Upper, ?Lower) is semidet.
%   Upper and Lower are the codes of one letter in both cases.
upper_lower(Upper, Lower) :-
    ( nonvar(Upper) -> is_upper(Upper), to_lower(Upper, Lower) ; is_lower(Lower), to_upper(Lower, Upper) ).
