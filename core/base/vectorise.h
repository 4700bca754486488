#pragma once

// Compiles a function once for each level of vector instructions; the loader picks the best that
// the processor has. Sanitizers start after the loader has chosen, so they get the portable one.
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__) && \
    !defined(__SANITIZE_ADDRESS__)
#define AKIN_VECTORISED \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define AKIN_VECTORISED
#endif
