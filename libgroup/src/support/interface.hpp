// The base of classes with virtual functions. They are held by pointer, and never copied.
#pragma once

namespace libgroup::detail::inline support {

class Interface {
 public:
  Interface() = default;
  Interface(const Interface&) = delete;
  Interface& operator=(const Interface&) = delete;
  Interface(Interface&&) = delete;
  Interface& operator=(Interface&&) = delete;
  virtual ~Interface() = default;
};

}  // namespace libgroup::detail::inline support
