// A record has these parts, by its scheme:
//   cover, cyclic_cover  the layout of H
//   wide_cover           the layouts of H and of A
//   folded_cover         blocks, conjugators, points, one of the above, any listed transversals
//   symmetric            blocks, conjugators, the layout of H, the listed transversals
// The last is only read: checkpoints of version 1 hold it.
#include "space/cover/cover_record.hpp"

#include "space/cover/extended_cover.hpp"

namespace libgroup::detail::space::cover {
namespace {

void put_lists(Record& record, const std::vector<Perm>& lists) {
  record.push_back(lists.size());
  for (const Perm& list : lists) put_list(record, list);
}

std::vector<Perm> read_lists(RecordReader& in) {
  std::vector<Perm> lists(in.number());
  for (Perm& list : lists) list = in.list<Point>();
  return lists;
}

void describe_layout(const CoverLayout& layout, const BucketLayout& limbs, Record& record) {
  put_list(record, layout.chain.base());
  record.push_back(layout.cut);
  limbs.describe(record);
}

CoverLayout read_layout(RecordReader& in, const chain::Chain& group, const SpaceContext& context) {
  CoverLayout layout{sifting_chain(group, in.list<Point>(), context), in.number()};
  layout.limbs = read_limb_choice(in, layout.ranker());
  return layout;
}

void read_layouts(RecordReader& in, const chain::Chain& group, CoverPlan& plan,
                  const SpaceContext& context) {
  plan.layout = read_layout(in, group, context);
  if (plan.scheme == Scheme::wide_cover) plan.factor = read_layout(in, group, context);
  while (!in.at_end()) plan.listed.push_back(read_lists(in));
}

}  // namespace

Record describe_cover(const CoverPlan& plan, const BucketLayout& foot, const BucketLayout& factor) {
  Record record;
  if (plan.symmetries.size() > 1) {
    std::vector<Perm> conjugators;
    std::vector<Perm> points;
    for (const VoltageGraph::Symmetry& generator : plan.symmetries.generators()) {
      conjugators.push_back(generator.conjugator);
      points.push_back(generator.points);
    }
    record.push_back(static_cast<std::uint64_t>(Scheme::folded_cover));
    for (const std::vector<Perm>& lists : {plan.blocks, conjugators, points})
      put_lists(record, lists);
  }
  record.push_back(static_cast<std::uint64_t>(plan.scheme));
  describe_layout(plan.layout, foot, record);
  if (plan.scheme == Scheme::wide_cover) describe_layout(plan.factor, factor, record);
  for (const std::vector<Perm>& level : plan.listed) put_lists(record, level);
  return record;
}

CoverPlan read_cover(const Cover& plain, const Cover& foldable, const SpaceContext& context) {
  RecordReader in{context.numbering};
  const auto scheme = static_cast<Scheme>(in.number());
  if (scheme != Scheme::folded_cover && scheme != Scheme::symmetric) {
    CoverPlan plan{plain.graph, scheme};
    read_layouts(in, plain.group, plan, context);
    return plan;
  }
  const ExtendedCover extended{foldable, read_lists(in), context};
  std::vector<VoltageGraph::Symmetry> generators;
  for (Perm& conjugator : read_lists(in)) generators.push_back({std::move(conjugator), {}});
  if (scheme == Scheme::folded_cover) {
    const std::vector<Perm> points = read_lists(in);
    for (std::size_t i = 0; i < generators.size(); ++i) generators[i].points = points.at(i);
  }
  CoverPlan plan = extended.start(generators);
  if (scheme == Scheme::folded_cover) plan.scheme = static_cast<Scheme>(in.number());
  read_layouts(in, extended.group(), plan, context);
  return plan;
}

}  // namespace libgroup::detail::space::cover
