#include "formats/lines.hpp"

#include <string>

namespace libgroup::detail::formats {

std::optional<Metric> recorded_metric(notation::Scanner& in) {
  const std::size_t start = in.offset();
  std::optional<Metric> found;
  for (in.take_while(is_space); !found && in.accept('#'); in.take_while(is_space)) {
    std::string comment = lower_case(in.take_while([](char c) { return c != '\n'; }));
    std::erase_if(comment, is_space);
    for (const Metric metric : {Metric::qtm, Metric::htm, Metric::given}) {
      if (comment == concat("metric:", to_string(metric))) found = metric;
    }
  }
  in.seek(start);
  return found;
}

}  // namespace libgroup::detail::formats
