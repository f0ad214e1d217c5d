#pragma once
#include <pybind11/pybind11.h>

#include <functional>
#include <mutex>
#include <utility>

namespace cogas::bindings {

// A native object that Python threads use in turn. Bind Locked<T> in place of T whenever some method of T releases
// the GIL; where none does, the GIL already keeps the calls apart.
template <class T>
class Locked {
 public:
  explicit Locked(T value) : value_(std::move(value)) {}

  // Builds the object where it will stay, for one that is too large to move cheaply.
  template <class... Arguments>
  explicit Locked(std::in_place_t, const Arguments&... arguments) : value_(arguments...) {}

  // Returns work(value), holding the GIL. `work` must not call back into Python.
  template <class Work>
  auto with(Work&& work) {
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) {
      const pybind11::gil_scoped_release release;  // The thread that holds the lock may need the GIL to finish.
      lock.lock();
    }
    return std::invoke(std::forward<Work>(work), value_);
  }

  // Returns work(value), letting other Python threads run meanwhile. `work` must not touch a Python object.
  template <class Work>
  auto without_gil(Work&& work) {
    const pybind11::gil_scoped_release release;
    const std::scoped_lock lock(mutex_);
    return std::invoke(std::forward<Work>(work), value_);
  }

 private:
  std::mutex mutex_;
  T value_;
};

}  // namespace cogas::bindings
