% A week's timetable for two classes. Each lesson gets a slot, counted from 0 through the week.
%
%   ?- main.
%   ?- timetable(Lessons, Late).

:- use_module(library(clpfd)).

days([mon, tue, wed, thu, fri]).
periods(3).

% course(Class, Subject, Teacher, LessonsPerWeek)
course(a, maths, kask, 4).
course(a, physics, kask, 2).
course(a, history, mets, 3).
course(a, music, saar, 2).
course(b, maths, kask, 3).
course(b, history, mets, 3).
course(b, english, mets, 3).
course(b, music, saar, 2).

away(saar, mon).
away(saar, tue).
away(kask, fri).

% timetable(-Lessons, -Late): the timetables come in order of Late, the number of lessons in a day's last period.
timetable(Lessons, Late) :-
    findall(course(Class, Subject, Teacher, Count), course(Class, Subject, Teacher, Count), Courses),
    maplist(course_lessons, Courses, ByCourse),
    append(ByCourse, Lessons),
    setof(Class, Subject^Teacher^Count^course(Class, Subject, Teacher, Count), Classes),
    setof(Teacher, Class^Subject^Count^course(Class, Subject, Teacher, Count), Teachers),
    maplist(one_at_a_time(Lessons), Classes),
    maplist(one_at_a_time(Lessons), Teachers),
    maplist(late_lessons(Lessons), Classes, Counts),
    sum(Counts, #=, Late),
    maplist(slot, Lessons, Slots),
    labeling([ff, min(Late)], Slots).

% The lessons of a course are on different days. Putting them in order spares the search their permutations.
course_lessons(course(Class, Subject, Teacher, Count), Lessons) :-
    length(Days, Count),
    maplist(lesson(Class, Subject, Teacher), Days, Lessons),
    chain(Days, #<).

lesson(Class, Subject, Teacher, Day, lesson(Class, Subject, Teacher, Slot)) :-
    days(Names), length(Names, Days), periods(Periods),
    Last is Days * Periods - 1,
    Slot in 0..Last,
    Day #= Slot // Periods,
    findall(Away, ( away(Teacher, Name), nth0(Away, Names, Name) ), Aways),
    maplist(#\=(Day), Aways).

slot(lesson(_, _, _, Slot), Slot).

slots_of(Who, Lessons, Slots) :-
    include(takes_part(Who), Lessons, Own),
    maplist(slot, Own, Slots).

takes_part(Who, lesson(Class, _, Teacher, _)) :- memberchk(Who, [Class, Teacher]).

one_at_a_time(Lessons, Who) :-
    slots_of(Who, Lessons, Slots),
    all_distinct(Slots).

% The second constraint follows from the others. Stating it tells the search when it can do no better.
late_lessons(Lessons, Class, Count) :-
    slots_of(Class, Lessons, Slots),
    maplist(is_late, Slots, Truths),
    sum(Truths, #=, Count),
    length(Slots, All), days(Names), length(Names, Days), periods(Periods),
    Count #>= All - Days * (Periods - 1).

is_late(Slot, Truth) :-
    periods(Periods),
    Truth #<==> (Slot mod Periods #= Periods - 1).

show(Lessons, Class) :-
    format("Class ~w~n", [Class]),
    days(Names), periods(Periods),
    forall(nth0(Day, Names, Name),
           ( findall(Subject, ( between(1, Periods, Period), subject(Lessons, Class, Day, Period, Subject) ), Subjects),
             format("  ~w: ~w~n", [Name, Subjects]) )).

subject(Lessons, Class, Day, Period, Subject) :-
    periods(Periods),
    Slot is Day * Periods + Period - 1,
    ( memberchk(lesson(Class, Taught, _, Slot), Lessons) -> Subject = Taught ; Subject = (-) ).

main :-
    once(timetable(Lessons, Late)),
    show(Lessons, a),
    show(Lessons, b),
    format("Lessons in the last period: ~d~n", [Late]).
