// The host side of a PyTorch extension of 2019, as a program that prints what each old name does. It needs no GPU.
#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <THC/THC.h>

#include <iostream>

// Nothing defines this any more, so the program links only if nothing reads it.
extern THCState* state;

cudaStream_t use_the_state() {
  THCudaFree(state, THCudaMalloc(state, 64));
  THCudaCheck(cudaGetLastError());
  return THCState_getCurrentStream(state);
}

THCState* get_the_state(bool initialised) {
  if (initialised) return at::globalContext().getTHCState();
  THCState* own_state = at::globalContext().lazyInitCUDA();
  return own_state;
}

template <class Function>
void print_the_error(Function function) {
  try {
    function();
    std::cout << "no error\n";
  } catch (const c10::Error& error) {
    std::cout << error.msg() << "\n";
  }
}

int main() {
  const at::Tensor doubles = at::empty({3}, at::kDouble);
  const at::Tensor halves = at::empty({3}, at::kHalf);
  CHECK_EQ(doubles.numel(), halves.numel());
  AT_DISPATCH_FLOATING_TYPES(doubles.type(), "size", [&] { std::cout << sizeof(scalar_t) << " "; });
  AT_DISPATCH_ALL_TYPES_AND_HALF(halves.type(), "size", [&] { std::cout << sizeof(scalar_t) << " "; });
  std::cout << THCCeilDiv(9, 4) << " " << THCRoundUp(9, 4) << "\n";

  print_the_error([&] { AT_CHECK(doubles.numel() == 3, "wrong size"); });
  print_the_error([&] { AT_CHECK(doubles.type().is_cuda(), "not on GPU ", 0); });
  print_the_error([&] { AT_INDEX_ERROR("no row ", 7); });
  print_the_error([&] { THError("%d of %s", 3, "these"); });
  print_the_error([&] { THArgCheck(doubles.dim() == 2, 1, "needs %dD", 2); });
}
