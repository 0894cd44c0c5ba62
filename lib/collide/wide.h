#pragma once

// Compiles a function a second time for AVX2, with all that it calls, and picks one at run time. Both give the same
// bits, since nothing is contracted. For plain loops that the compiler vectorises; Highway is for those that it can't.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define GROUNDWORK_WIDE __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define GROUNDWORK_WIDE
#endif
