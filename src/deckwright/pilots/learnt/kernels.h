/* The network's inner loops (vectors.h), compiled once for each width of vector.
 *
 * Every build gives the same bits: each unit is summed in a fixed order, units are joined in a fixed tree, nothing is
 * fused (setup.py), and gradients are whole numbers, which add up alike in any order.
 */
#include <math.h>
#include <stdint.h>
#include <string.h>

#define UNITS 128
#define GRADIENT_UNIT 8192.0f
#define MOMENTUM 0.8f
#define FLOOR 0.1f /* of a squared gradient, so that a faint one takes a small step */

typedef struct { uint32_t row; float size; } Term;

typedef struct {
    void (*pass_back)(const float*, const void*, int, const float*, float*);
    void (*activate)(const float*, const void*, int, float*);
    float (*dot)(const float*, const void*, int, const float*);
    void (*spread)(uint32_t*, uint8_t*, const void*, int, const float*);
    void (*step)(float*, float*, uint32_t*, float, float);
} Kernels;

#define NAMED(name) plain_##name
#define TARGET
#ifdef __GNUC__
#define LANES 4
#else
#define LANES 1
#endif
#include "vectors.h"

#if defined(__x86_64__) && defined(__GNUC__)
#define NAMED(name) avx2_##name
#define TARGET __attribute__((target("avx2")))
#define LANES 8
#include "vectors.h"

#define NAMED(name) avx512_##name
#define TARGET __attribute__((target("avx512f")))
#define LANES 16
#include "vectors.h"
#endif

/* The widest that this processor runs, of at most so many bits. */
static const Kernels* widest_kernels(int bits) {
#if defined(__x86_64__) && defined(__GNUC__)
    if (bits >= 512 && __builtin_cpu_supports("avx512f")) return &avx512_kernels;
    if (bits >= 256 && __builtin_cpu_supports("avx2")) return &avx2_kernels;
#endif
    return &plain_kernels;
}
