// A table that the first thread to need it builds.
#pragma once

#include <mutex>
#include <optional>

namespace libgroup::detail::inline support {

template <class T>
class Lazy {
 public:
  template <class Make>
  const T& get(const Make& make) const {
    const std::scoped_lock lock{mutex_};
    if (!value_) value_.emplace(make());
    return *value_;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::optional<T> value_;
};

}  // namespace libgroup::detail::inline support
