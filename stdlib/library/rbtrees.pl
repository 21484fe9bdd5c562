% The interface of red-black trees, over the balanced trees of library(assoc).
:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, rb_lookup/3, rb_in/3, rb_insert/4, rb_insert_new/4, rb_update/4,
            rb_update/5, rb_apply/4, rb_delete/3, rb_delete/4, rb_min/3, rb_max/3, rb_del_min/4, rb_del_max/4,
            rb_keys/2, rb_visit/2, rb_size/2, rb_map/2, rb_map/3, rb_fold/4, list_to_rbtree/2, ord_list_to_rbtree/2,
            rb_next/4, rb_previous/4, rb_partial_map/4, rb_clone/3
          ]).
:- meta_predicate
    rb_apply(+, +, 2, -), rb_map(+, 1), rb_map(+, 2, -), rb_fold(3, +, +, -), rb_partial_map(+, +, 2, -).

%!  rb_new(-Tree) is det.
%!  rb_empty(?Tree) is semidet.
%   Tree has no keys.
rb_new(Tree) :- empty_assoc(Tree).
rb_empty(Tree) :- empty_assoc(Tree).

%!  is_rbtree(@Term) is semidet.
%   Term is a tree.
is_rbtree(Term) :- is_assoc(Term).

%!  rb_lookup(+Key, -Value, +Tree) is semidet.
%!  rb_in(?Key, ?Value, +Tree) is nondet.
%   Tree gives Key this Value. rb_in/3 enumerates the keys in rising order.
rb_lookup(Key, Value, Tree) :- get_assoc(Key, Tree, Value).
rb_in(Key, Value, Tree) :- gen_assoc(Key, Tree, Value).

%!  rb_insert(+Tree0, +Key, ?Value, -Tree) is det.
%!  rb_insert_new(+Tree0, +Key, ?Value, -Tree) is semidet.
%   Tree is Tree0 with Key given this Value. rb_insert_new/4 fails if Key is there already.
rb_insert(Tree0, Key, Value, Tree) :- put_assoc(Key, Tree0, Value, Tree).
rb_insert_new(Tree0, Key, Value, Tree) :- \+ get_assoc(Key, Tree0, _), put_assoc(Key, Tree0, Value, Tree).

%!  rb_update(+Tree0, +Key, ?New, -Tree) is semidet.
%!  rb_update(+Tree0, +Key, ?Old, ?New, -Tree) is semidet.
%!  rb_apply(+Tree0, +Key, :Goal, -Tree) is semidet.
%   Tree is Tree0 with the Old value of Key replaced by New, which rb_apply/4 gets from Goal(Old, New).
rb_update(Tree0, Key, New, Tree) :- get_assoc(Key, Tree0, _, Tree, New).
rb_update(Tree0, Key, Old, New, Tree) :- get_assoc(Key, Tree0, Old, Tree, New).
rb_apply(Tree0, Key, Goal, Tree) :- get_assoc(Key, Tree0, Old, Tree, New), call(Goal, Old, New).

%!  rb_delete(+Tree0, +Key, -Tree) is semidet.
%!  rb_delete(+Tree0, +Key, -Value, -Tree) is semidet.
%   Tree is Tree0 without Key, which had this Value.
rb_delete(Tree0, Key, Tree) :- del_assoc(Key, Tree0, _, Tree).
rb_delete(Tree0, Key, Value, Tree) :- del_assoc(Key, Tree0, Value, Tree).

%!  rb_min(+Tree, -Key, -Value) is semidet.
%!  rb_max(+Tree, -Key, -Value) is semidet.
%   Key is the smallest or the largest key of Tree, and has this Value.
rb_min(Tree, Key, Value) :- min_assoc(Tree, Key, Value).
rb_max(Tree, Key, Value) :- max_assoc(Tree, Key, Value).

%!  rb_next(+Tree, +Key, -Next, -Value) is semidet.
%!  rb_previous(+Tree, +Key, -Previous, -Value) is semidet.
%   Tree has Key, and this is the key after or before it, with its Value.
rb_next(Tree, Key, Next, Value) :- get_assoc(Key, Tree, _), above(Tree, Key, none, Found), Found = Next-Value.
rb_previous(Tree, Key, Previous, Value) :-
    get_assoc(Key, Tree, _), below(Tree, Key, none, Found), Found = Previous-Value.

% Nearest is the closest pair that the way down has passed.
above(t, _, Nearest, Nearest).
above(t(K, V, _, L, R), Key, Nearest, Found) :-
    ( K @> Key -> above(L, Key, K-V, Found) ; above(R, Key, Nearest, Found) ).

below(t, _, Nearest, Nearest).
below(t(K, V, _, L, R), Key, Nearest, Found) :-
    ( K @< Key -> below(R, Key, K-V, Found) ; below(L, Key, Nearest, Found) ).

%!  rb_del_min(+Tree0, -Key, -Value, -Tree) is semidet.
%!  rb_del_max(+Tree0, -Key, -Value, -Tree) is semidet.
%   Tree is Tree0 without its smallest or largest Key, which had this Value.
rb_del_min(Tree0, Key, Value, Tree) :- del_min_assoc(Tree0, Key, Value, Tree).
rb_del_max(Tree0, Key, Value, Tree) :- del_max_assoc(Tree0, Key, Value, Tree).

%!  rb_keys(+Tree, -Keys) is det.
%!  rb_visit(+Tree, -Pairs) is det.
%   The keys, or the Key-Value pairs, of Tree in rising order.
rb_keys(Tree, Keys) :- assoc_to_keys(Tree, Keys).
rb_visit(Tree, Pairs) :- assoc_to_list(Tree, Pairs).

%!  rb_size(+Tree, -Size) is det.
%   Tree has Size keys.
rb_size(Tree, Size) :- assoc_to_keys(Tree, Keys), length(Keys, Size).

%!  rb_map(+Tree, :Goal) is semidet.
%!  rb_map(+Tree0, :Goal, -Tree) is semidet.
%   Goal holds for every value, or gives each key its new value.
rb_map(Tree, Goal) :- map_assoc(Goal, Tree).
rb_map(Tree0, Goal, Tree) :- map_assoc(Goal, Tree0, Tree).

%!  rb_partial_map(+Tree0, +Keys, :Goal, -Tree) is semidet.
%   As rb_map/3, for those of the Keys that Tree0 has.
rb_partial_map(Tree0, Keys, Goal, Tree) :- foldl(map_key(Goal), Keys, Tree0, Tree).

map_key(Goal, Key, Tree0, Tree) :- ( get_assoc(Key, Tree0, _) -> rb_apply(Tree0, Key, Goal, Tree) ; Tree = Tree0 ).

%!  rb_clone(+Tree0, -Tree, -Pairs) is det.
%   Tree has the keys of Tree0 with new variables for values, and Pairs lists it.
rb_clone(Tree0, Tree, Pairs) :- assoc_to_keys(Tree0, Keys), pairs_keys(Pairs, Keys), ord_list_to_assoc(Pairs, Tree).

%!  rb_fold(:Goal, +Tree, +Start, -End) is semidet.
%   As foldl/4 over the Key-Value pairs of Tree.
rb_fold(Goal, Tree, Start, End) :- assoc_to_list(Tree, Pairs), foldl(Goal, Pairs, Start, End).

%!  list_to_rbtree(+Pairs, -Tree) is det.
%!  ord_list_to_rbtree(+Pairs, -Tree) is det.
%   Tree holds the Key-Value pairs, which ord_list_to_rbtree/2 wants in rising order of key.
list_to_rbtree(Pairs, Tree) :- sort(1, @<, Pairs, Sorted), ord_list_to_assoc(Sorted, Tree).
ord_list_to_rbtree(Pairs, Tree) :- ord_list_to_assoc(Pairs, Tree).
