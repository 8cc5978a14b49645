#include "space/cover/gather.hpp"

#include <algorithm>

namespace libgroup::detail::space::cover {

void gather_sources(const simd::SimdOps& simd, const Shape& shape, PullContext& context) {
  simd::Pass pass;
  pass.seen = context.seen;
  pass.limbs = shape.limbs;

  const simd::Bits full = shape.full_limb();
  std::span<const simd::Source> sources = context.sources;
  std::span<const simd::Bits* const> ahead = context.ahead;
  for (std::size_t passes = (sources.size() + simd::max_pass_sources - 1) / simd::max_pass_sources;
       passes > 0; --passes) {
    const std::size_t open = simd.count_open(pass.seen, pass.limbs, full);
    if (open == 0) return;
    // A list of the open limbs repays its cost once about half are full.
    if (2 * open < pass.limbs) {
      for (std::size_t u = 0, listed = 0; listed < open; ++u) {
        context.open[listed] = static_cast<std::uint16_t>(u);
        listed += pass.seen[u] != full ? 1 : 0;
      }
      pass.open = {context.open.data(), open};
    }
    pass.sources = sources.first(sources.size() / passes);
    sources = sources.subspan(pass.sources.size());
    const std::size_t share = std::min(pass.ahead.size(), (ahead.size() + passes - 1) / passes);
    pass.ahead.fill(pass.seen);
    std::copy_n(ahead.begin(), share, pass.ahead.begin());
    ahead = ahead.subspan(share);
    simd.gather(pass);
  }
}

}  // namespace libgroup::detail::space::cover
