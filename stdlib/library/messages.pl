:- module(messages, [print_message/2, print_message_lines/3]).

%!  print_message(+Kind, @Message) is det.
%   Prints Message on standard error as an error, a warning or information; the Kind silent prints nothing. Message is
%   format(Format, Arguments), an error term, or a term that prolog:message//1 or prolog:error_message//1 describes.
%   A user:message_hook/3 that succeeds takes the message instead.
print_message(Kind, Message) :-
    must_be(nonvar, Kind), lines(Message, Lines),
    (   current_predicate(user:message_hook/3), \+ \+ user:message_hook(Message, Kind, Lines) -> true
    ;   ( Kind == silent ; Kind = debug(_) ) -> true
    ;   Kind == informational, current_prolog_flag(verbose, silent) -> true
    ;   text(Lines, '', Text),
        ( memberchk(Kind, [error, warning]) -> Level = Kind ; Level = informational ),
        '$print_message'(Level, Text)
    ).

lines(Message, Lines) :-
    (   var(Message) -> Lines = ['Unknown message: ~p'-[Message]]
    ;   current_predicate(prolog:message/3), phrase(prolog:message(Message), Own) -> Lines = Own
    ;   Message = format(Format, Arguments) -> Lines = [Format-Arguments]
    ;   Message = error(Formal, _), nonvar(Formal), current_predicate(prolog:error_message/3),
        phrase(prolog:error_message(Formal), Own)
    ->  Lines = Own
    ;   Message = error(_, _) -> message_to_string(Message, Text), Lines = ['~w'-[Text]]
    ;   Lines = ['Unknown message: ~p'-[Message]]
    ).

text(Lines, Prefix, Text) :- with_output_to(string(Text), forall(member(Part, Lines), part(Part, Prefix))).

part(Part, Prefix) :-
    (   Part == nl -> nl, format(Prefix, [])
    ;   ( Part == flush ; Part == at_same_line ) -> true
    ;   ( Part = Format-Arguments ; Part = ansi(_, Format, Arguments) ) -> format(Format, Arguments)
    ;   Part = url(Place) -> write(Place)
    ;   format(Part, [])
    ).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%   Prints the Lines that a message hook got, each after Prefix: a format, or kind(Kind) for the usual one.
print_message_lines(Stream, Given, Lines) :-
    (   Given = kind(Kind) -> ( memberchk(Kind-Prefix, [error-'ERROR: ', warning-'Warning: ']) -> true ; Prefix = '% ' )
    ;   Prefix = Given
    ),
    ( append(Parts, [nl], Lines) -> true ; Parts = Lines ),
    text([Prefix|Parts], Prefix, Text), format(Stream, "~N~w~n", [Text]).
