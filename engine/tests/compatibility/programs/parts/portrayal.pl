portray(long(_)) :- write(...).
