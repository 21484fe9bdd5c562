% Dates in the Gregorian calendar. tamm knows no time zones, so local time is UTC.
:- module(date, [stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, format_time/3, date/1]).

%!  stamp_date_time(+Stamp, -DateTime, +Zone) is det.
%   DateTime is date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer) at Stamp, as get_time/1 gives it.
%   Zone is local, 'UTC', or an Offset in seconds west of Greenwich.
stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, Offset, Name, -), Zone) :-
    ( integer(Zone) -> Offset = Zone, Name = (-) ; Offset = 0, Name = 'UTC', ignore(Zone = local) ),
    Whole is floor(Stamp) - Offset, Days is Whole div 86400,
    Hour is Whole mod 86400 // 3600, Minute is Whole mod 3600 // 60,
    Second is Whole mod 60 + float(Stamp - floor(Stamp)),
    Guess is 1970 + Days * 400 div 146097,
    once(( member(Step, [1, 0, -1]), Year is Guess + Step, day_number(Year, 1, 1, NewYear), NewYear =< Days )),
    once(( between(0, 11, Back), Month is 12 - Back, day_number(Year, Month, 1, First), First =< Days )),
    Day is Days - First + 1.

% Days since the start of 1970. Years that start in March have the leap day last.
day_number(Year, Month, Day, Number) :-
    Y is Year + (Month - 3) div 12, M is (Month - 3) mod 12,
    Number is 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * M + 2) // 5 + Day - 719469.

%!  date_time_stamp(+DateTime, -Stamp) is det.
%   The reverse of stamp_date_time/3. DateTime may also be date(Year, Month, Day).
date_time_stamp(date(Year, Month, Day), Stamp) :- date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp).
date_time_stamp(date(Year, Month, Day, Hour, Minute, Second, Offset, _, _), Stamp) :-
    ignore(Offset = 0), day_number(Year, Month, Day, Days),
    Stamp is float(((Days * 24 + Hour) * 60 + Minute) * 60 + Second + Offset).

%!  date_time_value(?Key, +DateTime, ?Value) is nondet.
%   DateTime has this Value of year, month, day, hour, minute, second, utc_offset, date or time.
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, _, _), Value) :-
    Fields = [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second, utc_offset-Offset,
               date-date(Year, Month, Day), time-time(Hour, Minute, Second) ],
    ( atom(Key) -> memberchk(Key-Value, Fields) ; member(Key-Value, Fields) ).

%!  date(-Date) is det.
%   Today is date(Year, Month, Day).
date(Date) :- get_time(Now), stamp_date_time(Now, DateTime, local), date_time_value(date, DateTime, Date).

%!  day_of_the_week(+Date, -Number) is det.
%   Date, as date(Year, Month, Day), is this day of the week; Monday is 1.
day_of_the_week(date(Year, Month, Day), Number) :- day_number(Year, Month, Day, Days), Number is (Days + 3) mod 7 + 1.

%!  format_time(+Output, +Format, +Time) is det.
%   Writes a stamp or a date to an Output as for format/3. Format may have %Y, %y, %m, %d, %e, %j, %H, %M, %S, %F, %T,
%   %R, %D, %a, %A, %b, %B, %u, %s and %%.
format_time(Output, Format, Time) :-
    (   number(Time) -> stamp_date_time(Time, Date, local)
    ;   date_time_stamp(Time, Stamp), ( arg(7, Time, Zone) -> true ; Zone = 0 ), stamp_date_time(Stamp, Date, Zone)
    ),
    format(Output, "~@", [fields(Format, Date)]).

fields(Format, Date) :- string_chars(Format, Chars), put_fields(Chars, Date).

put_fields([], _).
put_fields([Char|Chars], Date) :-
    (   Char == '%', Chars = [Letter|Rest]
    ->  ( field(Letter, Date) -> true ; domain_error(time_format, Letter) ), put_fields(Rest, Date)
    ;   put_char(Char), put_fields(Chars, Date)
    ).

field('%', _) :- write('%').
field('F', Date) :- fields('%Y-%m-%d', Date).
field('D', Date) :- fields('%m/%d/%y', Date).
field('T', Date) :- fields('%H:%M:%S', Date).
field('R', Date) :- fields('%H:%M', Date).
field(e, Date) :- arg(3, Date, Day), format(atom(Text), "~t~d~2|", [Day]), write(Text).
field(Letter, Date) :-
    count(Letter, Date, Width, Value), Number is floor(Value),
    format(atom(Text), "~`0t~d~*|", [Number, Width]), write(Text).
field(Letter, Date) :-
    upcase_atom(Letter, Long), name_of(Long, Date, Name),
    ( Letter == Long -> write(Name) ; sub_atom(Name, 0, 3, _, Short), write(Short) ).

count('Y', Date, 1, Year) :- arg(1, Date, Year).
count(y, Date, 2, Year mod 100) :- arg(1, Date, Year).
count(m, Date, 2, Month) :- arg(2, Date, Month).
count(d, Date, 2, Day) :- arg(3, Date, Day).
count('H', Date, 2, Hour) :- arg(4, Date, Hour).
count('M', Date, 2, Minute) :- arg(5, Date, Minute).
count('S', Date, 2, Second) :- arg(6, Date, Second).
count(s, Date, 1, Stamp) :- date_time_stamp(Date, Stamp).
count(u, Date, 1, Weekday) :- date_time_value(date, Date, Day), day_of_the_week(Day, Weekday).
count(j, Date, 3, Today - Eve) :-
    date_time_value(date, Date, date(Year, Month, Day)), day_number(Year, Month, Day, Today), day_number(Year, 1, 0, Eve).

name_of('A', Date, Name) :-
    count(u, Date, _, Weekday),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Name).
name_of('B', Date, Name) :-
    arg(2, Date, Month),
    nth1(Month, [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October',
                  'November', 'December' ], Name).
