% Dates in the Gregorian calendar. Local time is UTC unless the host has granted the environment.
:- module(date, [stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, date/1]).

%!  stamp_date_time(+Stamp, -DateTime, +Zone) is det.
%   DateTime is date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer) at Stamp, as get_time/1 gives it.
%   Zone is local, an Offset in seconds west of Greenwich, or 'UTC', for which any other atom stands too.
stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer), Zone) :-
    (   Zone = local -> local_zone(Stamp, Offset, Name, Summer)
    ;   atom(Zone) -> Offset = 0, Name = 'UTC', Summer = (-)
    ;   must_be(integer, Zone), Offset = Zone, Name = (-), Summer = (-)
    ),
    Whole is floor(Stamp) - Offset, Days is Whole div 86400,
    Hour is Whole mod 86400 // 3600, Minute is Whole mod 3600 // 60,
    Second is Whole mod 60 + float(Stamp - floor(Stamp)),
    Guess is 1970 + Days * 400 div 146097,
    once(( member(Step, [1, 0, -1]), Year is Guess + Step, day_number(Year, 1, 1, NewYear), NewYear =< Days )),
    once(( between(0, 11, Back), Month is 12 - Back, day_number(Year, Month, 1, First), First =< Days )),
    Day is Days - First + 1.

local_zone(Stamp, Offset, Name, Summer) :- Seconds is floor(Stamp), '$local_zone'(Seconds, Offset, Name, Summer).

% Days since the start of 1970. Years that start in March have the leap day last.
day_number(Year, Month, Day, Number) :-
    Y is Year + (Month - 3) div 12, M is (Month - 3) mod 12,
    Number is 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * M + 2) // 5 + Day - 719469.

%!  date_time_stamp(+DateTime, -Stamp) is det.
%   The reverse of stamp_date_time/3. With an unbound Offset it is local time, and so is date(Year, Month, Day).
date_time_stamp(DateTime, Stamp) :-
    (   DateTime = date(Year, Month, Day) -> date_time_stamp(date(Year, Month, Day, 0, 0, 0, _, _, _), Stamp)
    ;   DateTime = date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer)
    ->  day_number(Year, Month, Day, Days), Clock is ((Days * 24 + Hour) * 60 + Minute) * 60 + Second,
        (   nonvar(Offset) -> true
        ;   Name == 'UTC' -> Offset = 0
        ;   % The zone at the clock's reading is wrong for some hours around a change, but brings the stamp near.
            local_zone(Clock, Near, _, _), local_zone(Clock + Near, Offset, LocalName, IsSummer),
            ignore(Name = LocalName), ignore(Summer = IsSummer)
        ),
        Stamp is float(Clock + Offset)
    ;   type_error(date, DateTime)
    ).

%!  date_time_value(?Key, +DateTime, ?Value) is nondet.
%   DateTime has this Value of year, month, day, hour, minute, second, utc_offset, time_zone, daylight_saving, date or
%   time.
date_time_value(Key, date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer), Value) :-
    Fields = [ year-Year, month-Month, day-Day, hour-Hour, minute-Minute, second-Second, utc_offset-Offset,
               time_zone-Name, daylight_saving-Summer, date-date(Year, Month, Day), time-time(Hour, Minute, Second) ],
    ( atom(Key) -> memberchk(Key-Value, Fields) ; member(Key-Value, Fields) ), Value \== (-).

%!  date(-Date) is det.
%   Today is date(Year, Month, Day).
date(Date) :- get_time(Now), stamp_date_time(Now, DateTime, local), date_time_value(date, DateTime, Date).

%!  day_of_the_week(+Date, -Number) is det.
%   Date, as date(Year, Month, Day), is this day of the week; Monday is 1.
day_of_the_week(date(Year, Month, Day), Number) :- day_number(Year, Month, Day, Days), Number is (Days + 3) mod 7 + 1.
