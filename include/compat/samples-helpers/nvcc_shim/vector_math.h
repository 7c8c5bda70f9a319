// helper_math.h and cutil_math.h: arithmetic on vectors of two to four floats, ints or unsigned ints.
#pragma once

#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

typedef unsigned int uint;
typedef unsigned short ushort;

// clang-format off
// As templates they give way to a function that the project or the standard library has, and never clash with it.
#if __cplusplus >= 201103L
#define NVCC_SHIM_MATH template <class = void> inline __host__ __device__
#else
#define NVCC_SHIM_MATH inline __host__ __device__
#endif

#ifndef __CUDACC__
NVCC_SHIM_MATH int min(int a, int b) { return a < b ? a : b; }
NVCC_SHIM_MATH int max(int a, int b) { return a > b ? a : b; }
NVCC_SHIM_MATH float rsqrtf(float a) { return 1 / sqrtf(a); }
#endif

// EACH(f, …) lists f for each member of a vector.
#define NVCC_SHIM_EACH2(f, ...) f(x, __VA_ARGS__), f(y, __VA_ARGS__)
#define NVCC_SHIM_EACH3(f, ...) NVCC_SHIM_EACH2(f, __VA_ARGS__), f(z, __VA_ARGS__)
#define NVCC_SHIM_EACH4(f, ...) NVCC_SHIM_EACH3(f, __VA_ARGS__), f(w, __VA_ARGS__)
#define NVCC_SHIM_MAP(T, N, ...) { return make_##T##N(NVCC_SHIM_EACH##N(__VA_ARGS__)); }

#define NVCC_SHIM_SAME(m, value) value
#define NVCC_SHIM_OF_A(m, f) f(a.m)
#define NVCC_SHIM_OF_A_B(m, f) f(a.m, b.m)
#define NVCC_SHIM_INFIX(m, op) a.m op b.m
#define NVCC_SHIM_PICK(m, op) a.m op b.m ? a.m : b.m
#define NVCC_SHIM_CLAMPED(m, unused) clamp(a.m, low.m, high.m)

#define NVCC_SHIM_OPERATOR(T, N, op) \
  NVCC_SHIM_MATH T##N operator op(T##N a, T##N b) NVCC_SHIM_MAP(T, N, NVCC_SHIM_INFIX, op) \
  NVCC_SHIM_MATH T##N operator op(T##N a, T b) { return a op make_##T##N(b); } \
  NVCC_SHIM_MATH T##N operator op(T a, T##N b) { return make_##T##N(a) op b; } \
  NVCC_SHIM_MATH void operator op##=(T##N& a, T##N b) { a = a op b; } \
  NVCC_SHIM_MATH void operator op##=(T##N& a, T b) { a = a op b; }

// U and V are the other two types of element.
#define NVCC_SHIM_VECTOR(T, N, U, V) \
  NVCC_SHIM_MATH T##N make_##T##N(T value) NVCC_SHIM_MAP(T, N, NVCC_SHIM_SAME, value) \
  NVCC_SHIM_MATH T##N make_##T##N(U##N a) NVCC_SHIM_MAP(T, N, NVCC_SHIM_OF_A, T) \
  NVCC_SHIM_MATH T##N make_##T##N(V##N a) NVCC_SHIM_MAP(T, N, NVCC_SHIM_OF_A, T) \
  NVCC_SHIM_MATH T##N operator-(T##N a) NVCC_SHIM_MAP(T, N, NVCC_SHIM_OF_A, -) \
  NVCC_SHIM_OPERATOR(T, N, +) \
  NVCC_SHIM_OPERATOR(T, N, -) \
  NVCC_SHIM_OPERATOR(T, N, *) \
  NVCC_SHIM_OPERATOR(T, N, /) \
  NVCC_SHIM_MATH T##N clamp(T##N a, T##N low, T##N high) NVCC_SHIM_MAP(T, N, NVCC_SHIM_CLAMPED, 0) \
  NVCC_SHIM_MATH T##N clamp(T##N a, T low, T high) { return clamp(a, make_##T##N(low), make_##T##N(high)); }

#define NVCC_SHIM_VECTORS_OF(T, U, V) \
  NVCC_SHIM_VECTOR(T, 2, U, V) \
  NVCC_SHIM_VECTOR(T, 3, U, V) \
  NVCC_SHIM_VECTOR(T, 4, U, V) \
  NVCC_SHIM_MATH T##2 make_##T##2(T##3 a) { return make_##T##2(a.x, a.y); } \
  NVCC_SHIM_MATH T##3 make_##T##3(T##4 a) { return make_##T##3(a.x, a.y, a.z); } \
  NVCC_SHIM_MATH T##3 make_##T##3(T##2 a, T z = 0) { return make_##T##3(a.x, a.y, z); } \
  NVCC_SHIM_MATH T##4 make_##T##4(T##3 a, T w = 0) { return make_##T##4(a.x, a.y, a.z, w); } \
  NVCC_SHIM_MATH T dot(T##2 a, T##2 b) { return a.x * b.x + a.y * b.y; } \
  NVCC_SHIM_MATH T dot(T##3 a, T##3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; } \
  NVCC_SHIM_MATH T dot(T##4 a, T##4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

NVCC_SHIM_MATH float clamp(float a, float low, float high) { return fmaxf(low, fminf(a, high)); }
NVCC_SHIM_MATH int clamp(int a, int low, int high) { return a < low || high < low ? low : a > high ? high : a; }
NVCC_SHIM_MATH uint clamp(uint a, uint low, uint high) { return a < low || high < low ? low : a > high ? high : a; }
NVCC_SHIM_MATH float fracf(float a) { return a - floorf(a); }

NVCC_SHIM_VECTORS_OF(float, int, uint)
NVCC_SHIM_VECTORS_OF(int, float, uint)
NVCC_SHIM_VECTORS_OF(uint, float, int)

#define NVCC_SHIM_BLENDS(T) \
  NVCC_SHIM_MATH T lerp(T a, T b, float t) { return a + t * (b - a); } \
  NVCC_SHIM_MATH T smoothstep(T a, T b, T x) { \
    const T t = clamp((x - a) / (b - a), 0.0f, 1.0f); \
    return t * t * (3.0f - 2.0f * t); \
  }

#define NVCC_SHIM_FUNCTIONS(N) \
  NVCC_SHIM_MATH int##N min(int##N a, int##N b) NVCC_SHIM_MAP(int, N, NVCC_SHIM_PICK, <) \
  NVCC_SHIM_MATH int##N max(int##N a, int##N b) NVCC_SHIM_MAP(int, N, NVCC_SHIM_PICK, >) \
  NVCC_SHIM_MATH uint##N min(uint##N a, uint##N b) NVCC_SHIM_MAP(uint, N, NVCC_SHIM_PICK, <) \
  NVCC_SHIM_MATH uint##N max(uint##N a, uint##N b) NVCC_SHIM_MAP(uint, N, NVCC_SHIM_PICK, >) \
  NVCC_SHIM_MATH int##N abs(int##N a) NVCC_SHIM_MAP(int, N, NVCC_SHIM_OF_A, abs) \
  NVCC_SHIM_MATH float##N fminf(float##N a, float##N b) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A_B, fminf) \
  NVCC_SHIM_MATH float##N fmaxf(float##N a, float##N b) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A_B, fmaxf) \
  NVCC_SHIM_MATH float##N fmodf(float##N a, float##N b) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A_B, fmodf) \
  NVCC_SHIM_MATH float##N fabs(float##N a) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A, fabsf) \
  NVCC_SHIM_MATH float##N floorf(float##N a) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A, floorf) \
  NVCC_SHIM_MATH float##N fracf(float##N a) NVCC_SHIM_MAP(float, N, NVCC_SHIM_OF_A, fracf) \
  NVCC_SHIM_MATH float length(float##N a) { return sqrtf(dot(a, a)); } \
  NVCC_SHIM_MATH float##N normalize(float##N a) { return a * rsqrtf(dot(a, a)); } \
  NVCC_SHIM_MATH float##N reflect(float##N ray, float##N normal) { return ray - 2.0f * normal * dot(normal, ray); } \
  NVCC_SHIM_BLENDS(float##N)

NVCC_SHIM_BLENDS(float)
NVCC_SHIM_FUNCTIONS(2)
NVCC_SHIM_FUNCTIONS(3)
NVCC_SHIM_FUNCTIONS(4)

NVCC_SHIM_MATH float3 cross(float3 a, float3 b) {
  return make_float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}
// clang-format on
