:- module(variant_hash, [variant_sha1/2, variant_hash/2]).

%!  variant_sha1(@Term, -Digest) is det.
%!  variant_hash(@Term, -Hash) is det.
%   Terms that are variants have the same Digest, an atom of 40 hexadecimal digits, and the same Hash, an integer.
%   Term may have no attributed variables.
variant_sha1(Term, Digest) :- canonical_text(Term, Text), '$sha1'(Text, Digest).
variant_hash(Term, Hash) :- canonical_text(Term, Text), term_hash(Text, Hash).

canonical_text(Term, Text) :-
    (   term_attvars(Term, []) -> must_be(acyclic, Term), format(string(Text), "~k", [Term])
    ;   instantiation_error(Term)
    ).
