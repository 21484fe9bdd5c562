:- module(format_time, [format_time/3, format_time/4]).

%!  format_time(+Output, +Format, +Time) is det.
%!  format_time(+Output, +Format, +Time, +Locale) is det.
%   Writes a stamp, in local time, or a date to an Output as for format/3. Format has the fields of C's strftime, such
%   as %F, %T and %z; and %f for microseconds, %3f for three digits of a second, and %:z for an offset with a colon.
%   Names are in English, and the one Locale is posix.
format_time(Output, Format, Time) :- full_date(Time, Date), format(Output, "~@", [fields(Format, Date)]).
format_time(Output, Format, Time, Locale) :- must_be(oneof([posix]), Locale), format_time(Output, Format, Time).

full_date(Time, Date) :-
    (   number(Time) -> stamp_date_time(Time, Date, local)
    ;   date_time_stamp(Time, Stamp),
        (   Time = date(_, _, _, _, _, _, Offset, Name, _)
        ->  stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, _, _, _), Offset),
            Date = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, -)
        ;   stamp_date_time(Stamp, Date, local)
        )
    ).

fields(Format, Date) :- string_chars(Format, Chars), put_fields(Chars, Date).

put_fields([], _).
put_fields([Char|Chars], Date) :-
    (   Char == '%', field_name(Chars, Field, Rest)
    ->  ( field(Field, Date) -> true ; domain_error(time_format, Field) ), put_fields(Rest, Date)
    ;   put_char(Char), put_fields(Chars, Date)
    ).

field_name([Digit, f|Rest], fraction(Digits), Rest) :- char_type(Digit, digit(Digits)), !.
field_name([:, z|Rest], offset(:), Rest) :- !.
field_name([Letter|Rest], Letter, Rest).

field('%', _) :- write('%').
field(n, _) :- nl.
field(t, _) :- put_char('\t').
field(p, Date) :- arg(4, Date, Hour), ( Hour < 12 -> write('AM') ; write('PM') ).
field('P', Date) :- arg(4, Date, Hour), ( Hour < 12 -> write(am) ; write(pm) ).
field(f, Date) :- field(fraction(6), Date).
field(fraction(Digits), Date) :-
    % Rounding must not carry into the seconds, which are written apart.
    arg(6, Date, Second), Part is min(round(float_fractional_part(Second) * 10 ** Digits), 10 ** Digits - 1),
    padded(Part, 0'0, Digits).
field(z, Date) :- field(offset(''), Date).
field(offset(Between), Date) :-
    arg(7, Date, West), ( West > 0 -> write(-) ; write(+) ),
    padded(abs(West) // 3600, 0'0, 2), write(Between), padded(abs(West) mod 3600 // 60, 0'0, 2).
field('Z', Date) :- arg(8, Date, Name), ( atom(Name), Name \== (-) -> write(Name) ; field(z, Date) ).
field(Letter, Date) :- short_for(Letter, Format), fields(Format, Date).
field(Letter, Date) :- count(Letter, Date, Width, Value), padded(Value, 0'0, Width).
field(Letter, Date) :-
    memberchk(Letter-Same, [e-d, k-'H', l-'I']), count(Same, Date, Width, Value), padded(Value, 0' , Width).
field(Letter, Date) :-
    upcase_atom(Letter, Long), name_of(Long, Date, Name),
    ( Letter == Long -> write(Name) ; sub_atom(Name, 0, 3, _, Short), write(Short) ).

padded(Value, Fill, Width) :-
    Number is floor(Value), format(atom(Text), "~*t~d~*|", [Fill, Number, Width]), write(Text).

short_for('F', '%Y-%m-%d').
short_for('D', '%m/%d/%y').
short_for('T', '%H:%M:%S').
short_for('R', '%H:%M').
short_for(r, '%I:%M:%S %p').
short_for(c, '%a %b %e %T %Y').
short_for(+, '%c').
short_for(x, '%D').
short_for('X', '%T').
short_for(h, '%b').

count('Y', Date, 1, Year) :- arg(1, Date, Year).
count('C', Date, 2, Year div 100) :- arg(1, Date, Year).
count(y, Date, 2, Year mod 100) :- arg(1, Date, Year).
count(m, Date, 2, Month) :- arg(2, Date, Month).
count(d, Date, 2, Day) :- arg(3, Date, Day).
count('H', Date, 2, Hour) :- arg(4, Date, Hour).
count('I', Date, 2, (Hour + 11) mod 12 + 1) :- arg(4, Date, Hour).
count('M', Date, 2, Minute) :- arg(5, Date, Minute).
count('S', Date, 2, Second) :- arg(6, Date, Second).
count(s, Date, 1, Stamp) :- date_time_stamp(Date, Stamp).
count(u, Date, 1, Weekday) :- weekday(Date, Weekday).
count(w, Date, 1, Weekday mod 7) :- weekday(Date, Weekday).
count(j, Date, 3, Day) :- day_of_year(Date, Day).
count('U', Date, 2, (Day + 6 - Weekday mod 7) // 7) :- day_of_year(Date, Day), weekday(Date, Weekday).
count('W', Date, 2, (Day + 7 - Weekday) // 7) :- day_of_year(Date, Day), weekday(Date, Weekday).
% An ISO week belongs to the year of its Thursday.
count('V', Date, 2, (Day + 6) // 7) :- thursday(Date, Thursday), day_of_year(Thursday, Day).
count('G', Date, 1, Year) :- thursday(Date, Thursday), arg(1, Thursday, Year).
count(g, Date, 2, Year mod 100) :- thursday(Date, Thursday), arg(1, Thursday, Year).

weekday(Date, Weekday) :- date_time_value(date, Date, Day), day_of_the_week(Day, Weekday).

day_of_year(Date, Number) :-
    date_time_value(date, Date, date(Year, Month, Day)), midnight(Year, Month, Day, Today), midnight(Year, 1, 0, Eve),
    Number is round((Today - Eve) / 86400).

thursday(Date, Thursday) :-
    date_time_value(date, Date, date(Year, Month, Day)), weekday(Date, Weekday),
    midnight(Year, Month, Day + 4 - Weekday, Stamp), stamp_date_time(Stamp, Thursday, 0).

midnight(Year, Month, Day, Stamp) :- date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp).

name_of('A', Date, Name) :-
    weekday(Date, Weekday),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Name).
name_of('B', Date, Name) :-
    arg(2, Date, Month),
    nth1(Month, [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
                  'November', 'December' ], Name).
