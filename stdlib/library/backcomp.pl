% Names from older Prologs.
:- module(backcomp,
          [ apply/2, require/1, concat_atom/2, concat_atom/3, concat/3, string_to_list/2, sformat/3, write_ln/1,
            flush/0, checklist/2, sublist/3, merge/3, merge_set/3, free_variables/2, proper_list/1, 'C'/3
          ]).
:- meta_predicate apply(:, +), require(:), checklist(1, +), sublist(1, +, -).

%!  apply(:Goal, +Arguments) is nondet.
%   Calls Goal with Arguments added.
apply(Qualified, Arguments) :-
    strip_module(Qualified, Module, Closure), must_be(callable, Closure), must_be(list, Arguments),
    Closure =.. Parts, append(Parts, Arguments, All), Goal =.. All, call(Module:Goal).

%!  require(:Indicators) is det.
%   Checks that each Name/Arity in a list or a conjunction can be called.
require(Qualified) :-
    strip_module(Qualified, Module, Given), must_be(nonvar, Given),
    ( is_list(Given) -> Indicators = Given ; comma_list(Given, Indicators) ),
    forall(member(Indicator, Indicators), required(Indicator, Module)).

required(Indicator, Module) :-
    (   Indicator = Name/Arity -> true
    ;   Indicator = Name//Written -> Arity is Written + 2
    ;   type_error(predicate_indicator, Indicator)
    ),
    functor(Head, Name, Arity),
    ( predicate_property(Module:Head, visible) -> true ; existence_error(procedure, Name/Arity) ).

%!  concat_atom(?Parts, ?Atom) is det.
%!  concat_atom(?Parts, +Separator, ?Atom) is det.
%   The same as atomic_list_concat/2 and atomic_list_concat/3.
concat_atom(Parts, Atom) :- atomic_list_concat(Parts, Atom).
concat_atom(Parts, Separator, Atom) :- atomic_list_concat(Parts, Separator, Atom).

%!  concat(?Front, ?Back, ?Atom) is nondet.
%   The same as atom_concat/3.
concat(Front, Back, Atom) :- atom_concat(Front, Back, Atom).

%!  string_to_list(?String, ?Codes) is det.
%   The same as string_codes/2.
string_to_list(String, Codes) :- string_codes(String, Codes).

%!  sformat(-String, +Format, +Arguments) is det.
%   String is what format/2 would write.
sformat(String, Format, Arguments) :- format(string(String), Format, Arguments).

%!  write_ln(@Term) is det.
%   The same as writeln/1.
write_ln(Term) :- writeln(Term).

%!  flush is det.
%   The same as flush_output/0.
flush :- flush_output.

%!  checklist(:Goal, +List) is nondet.
%   The same as maplist/2.
checklist(Goal, List) :- maplist(Goal, List).

%!  sublist(:Test, +List, -Included) is det.
%   The same as include/3.
sublist(Test, List, Included) :- include(Test, List, Included).

%!  merge(+Sorted1, +Sorted2, -Sorted) is det.
%   Sorted has the elements of both sorted lists, duplicates included.
merge(Sorted1, Sorted2, Sorted) :- append(Sorted1, Sorted2, All), msort(All, Sorted).

%!  merge_set(+Set1, +Set2, -Set) is det.
%   The same as ord_union/3.
merge_set(Set1, Set2, Set) :- ord_union(Set1, Set2, Set).

%!  free_variables(@Term, -Variables) is det.
%   The same as term_variables/2.
free_variables(Term, Variables) :- term_variables(Term, Variables).

%!  proper_list(@Term) is semidet.
%   The same as is_list/1.
proper_list(Term) :- is_list(Term).

%!  'C'(?List, ?Head, ?Tail) is semidet.
%   List is [Head|Tail].
'C'([Head|Tail], Head, Tail).
