// The iterators that CUB 3 removed. Thrust's own would not do: they take other arguments, and its transform_iterator
// over a plain pointer sends an algorithm to the host, where these leave the choice to the other iterators.
#pragma once

#include <thrust/iterator/iterator_facade.h>

#include <cstddef>
#include <cub/config.cuh>

CUB_NAMESPACE_BEGIN
namespace nvcc_shim_restored {

// Gives Iterator all the operators of a random-access iterator that reads values. Iterator has a `position_`, which
// is a number or another iterator, and a dereference().
template <class Iterator, class Value, class Offset>
class InputIteratorBase
    : public THRUST_NS_QUALIFIER::iterator_facade<Iterator, Value, THRUST_NS_QUALIFIER::any_system_tag,
                                                  THRUST_NS_QUALIFIER::random_access_traversal_tag, Value, Offset> {
 public:
  using self_type = Iterator;

  __host__ __device__ void advance(Offset count) { self().position_ += count; }
  __host__ __device__ void increment() { ++self().position_; }
  __host__ __device__ void decrement() { --self().position_; }
  __host__ __device__ bool equal(const Iterator& other) const { return self().position_ == other.position_; }
  __host__ __device__ Offset distance_to(const Iterator& other) const { return other.position_ - self().position_; }

 private:
  __host__ __device__ Iterator& self() { return static_cast<Iterator&>(*this); }
  __host__ __device__ const Iterator& self() const { return static_cast<const Iterator&>(*this); }
};

template <class Value, class Offset = ::std::ptrdiff_t>
struct CountingInputIterator : InputIteratorBase<CountingInputIterator<Value, Offset>, Value, Offset> {
  __host__ __device__ CountingInputIterator(const Value& first) : position_(first) {}
  __host__ __device__ Value dereference() const { return position_; }

  // Subtracts the smaller from the larger, since Value may be unsigned.
  __host__ __device__ Offset distance_to(const CountingInputIterator& other) const {
    if (other.position_ < position_) return -Offset(position_ - other.position_);
    return Offset(other.position_ - position_);
  }

  Value position_;
};

template <class Value, class Offset = ::std::ptrdiff_t>
struct ConstantInputIterator : InputIteratorBase<ConstantInputIterator<Value, Offset>, Value, Offset> {
  __host__ __device__ ConstantInputIterator(Value value, Offset position = 0) : value_(value), position_(position) {}
  __host__ __device__ Value dereference() const { return value_; }

  Value value_;
  Offset position_;
};

template <class Value, class Function, class Input, class Offset = ::std::ptrdiff_t>
struct TransformInputIterator
    : InputIteratorBase<TransformInputIterator<Value, Function, Input, Offset>, Value, Offset> {
  __host__ __device__ TransformInputIterator(Input input, Function function) : function_(function), position_(input) {}
  __host__ __device__ Value dereference() const { return function_(*position_); }

  Function function_;
  Input position_;
};

// Its value type is void, from which CUB's algorithms know to take the type of their input instead.
template <class Offset = ::std::ptrdiff_t>
class DiscardOutputIterator {
 public:
  using self_type = DiscardOutputIterator;
  using difference_type = Offset;
  using value_type = void;
  using pointer = void;
  using reference = void;
  using iterator_category = typename CountingInputIterator<Offset>::iterator_category;

  __host__ __device__ DiscardOutputIterator(Offset position = 0) : position_(position) {}

  template <class T>
  __host__ __device__ void operator=(const T&) {}
  __host__ __device__ self_type& operator*() { return *this; }
  __host__ __device__ self_type& operator[](Offset) { return *this; }

  __host__ __device__ self_type& operator+=(Offset count) {
    position_ += count;
    return *this;
  }
  __host__ __device__ self_type& operator-=(Offset count) { return *this += -count; }
  __host__ __device__ self_type& operator++() { return *this += 1; }
  __host__ __device__ self_type operator++(int) { return position_++; }
  __host__ __device__ self_type operator+(Offset count) const { return position_ + count; }
  __host__ __device__ self_type operator-(Offset count) const { return position_ - count; }
  __host__ __device__ Offset operator-(const self_type& other) const { return position_ - other.position_; }
  __host__ __device__ bool operator==(const self_type& other) const { return position_ == other.position_; }
  __host__ __device__ bool operator!=(const self_type& other) const { return position_ != other.position_; }

 private:
  Offset position_;
};

}  // namespace nvcc_shim_restored
CUB_NAMESPACE_END
