// Sims's Verify for one level of a chain, in its double-coset form.
//
// Let H be the group of the levels below, already proven, and let the level have base point a and
// orbit D. In each suborbit, an H-orbit in D, take one point b with its representative u(b), and
// give the point b^h the coset H u(b) h. The level is complete iff these |D| cosets are closed
// under its group. That takes a few sifts, where the plain test has |D| for each generator:
//
//  1. The cosets of a suborbit are well defined, and H permutes them, iff u(b) H_b u(b)^-1 <= H.
//  2. If H fixes b, then by 1 u(b) normalises H, and so carries 1 from one suborbit to another as
//     soon as it carries one coset.
//  3. Let g = u(b)^-1 and L = H_b, so that L^g <= H by 1. If g takes the coset of a point c to that
// of c^g, it does so for all of c^L.
//  4. Let W be a union of H-orbits that holds the base B, its images under those g, and a point of
//     each orbit. If 3 holds on the points of W alone, then whatever fixes B fixes W. So each g
//     normalises the stabiliser of B, which is then trivial, since it fixes a point of each orbit.
#pragma once

#include <cstddef>
#include <optional>

#include "chain/chain.hpp"

namespace libgroup::detail::chain {

/// Nothing if the level is complete. Otherwise an element of its group that fixes its base point,
/// and that the levels below lack. Requires that those are complete, and that orbits are closed.
std::optional<Perm> verify_level(Chain& chain, std::size_t level, Random& random,
                                 const Budget& budget);

}  // namespace libgroup::detail::chain
