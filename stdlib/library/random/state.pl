:- module(random_state, [random_property/1, getrand/1, setrand/1]).

%!  random_property(?Property) is semidet.
%!  getrand(-State) is det.
%!  setrand(+State) is det.
%   The random numbers go on from State, which is an integer. The one Property is state(State).
random_property(state(State)) :- getrand(State).
getrand(State) :- '$random_state'(State).
setrand(State) :- set_random(state(State)).
