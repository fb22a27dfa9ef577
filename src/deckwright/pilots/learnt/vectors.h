/* Included by kernels.h, with NAMED, TARGET and LANES set. A row is UNITS floats, on a boundary of 64 bytes. */
#define Floats NAMED(floats)
#define Ints NAMED(ints)
#define Sums NAMED(sums)
#define VECTORS (UNITS / LANES)
#define HELD (VECTORS < 8 ? VECTORS : 8) /* in registers at once */

#if LANES > 1
typedef float Floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t Sums __attribute__((vector_size(4 * LANES), may_alias));
#define WHOLE(x) ((Sums)__builtin_convertvector(x, Ints))
#define WHERE_POSITIVE(test, x) ((Floats)((Ints)(x) & ((test) > 0)))
#define EACH(k) _Pragma("GCC unroll 8") for (int k = 0; k < HELD; k++)
#else
typedef float Floats;
typedef uint32_t Sums;
#define WHOLE(x) ((Sums)(int32_t)(x))
#define WHERE_POSITIVE(test, x) ((test) > 0 ? (x) : 0.0f)
#define EACH(k) for (int k = 0; k < HELD; k++)
#endif

#define SUM_ROWS(sum, at) \
    Floats sum[HELD]; \
    EACH(k) sum[k] = (Floats){0}; \
    for (const Term *term = terms, *end = term + n; term < end; term++) { \
        const Floats* row = (const Floats*)(weights + (size_t)term->row * UNITS) + at; \
        EACH(k) sum[k] += term->size * row[k]; \
    }

/* From the slopes at the outputs to those at the units' sums. */
TARGET static void NAMED(pass_back)(const float* weights, const void* terms, int n, const float* units, float* out) {
    for (int at = 0; at < VECTORS; at += HELD) {
        SUM_ROWS(sum, at)
        EACH(k) ((Floats*)out)[at + k] = WHERE_POSITIVE(((const Floats*)units)[at + k], sum[k]);
    }
    out[0] = 0;
}

/* The first unit is always 1, which gives every output a bias. */
TARGET static void NAMED(activate)(const float* weights, const void* terms, int n, float* out) {
    for (int at = 0; at < VECTORS; at += HELD) {
        SUM_ROWS(sum, at)
        EACH(k) ((Floats*)out)[at + k] = WHERE_POSITIVE(sum[k], sum[k]);
    }
    out[0] = 1;
}

TARGET static float NAMED(dot)(const float* weights, const void* terms, int n, const float* units) {
    union { Floats vectors[16 / LANES]; float lanes[16]; } total = {0};
    float quarter[4];
    for (int at = 0; at < VECTORS; at += HELD) {
        SUM_ROWS(sum, at)
        EACH(k) total.vectors[(at + k) % (16 / LANES)] += sum[k] * ((const Floats*)units)[at + k];
    }
    for (int j = 0; j < 4; j++) {
        quarter[j] = (total.lanes[j] + total.lanes[j + 8]) + (total.lanes[j + 4] + total.lanes[j + 12]);
    }
    return (quarter[0] + quarter[2]) + (quarter[1] + quarter[3]);
}

/* Adds the vector, times each term's size, to the gradient of that term's row. */
TARGET static void NAMED(spread)(uint32_t* gradients, uint8_t* touched, const void* terms, int n, const float* vector) {
    for (int at = 0; at < VECTORS; at += HELD) {
        Floats own[HELD];
        EACH(k) own[k] = ((const Floats*)vector)[at + k] * GRADIENT_UNIT;
        for (const Term *term = terms, *end = term + n; term < end; term++) {
            Sums* row = (Sums*)(gradients + (size_t)term->row * UNITS) + at;
            float size = term->size;
            touched[term->row] = 1;
            EACH(k) row[k] += WHOLE(size * own[k]);
        }
    }
}

/* Adam on one row, whose gradient it clears. `fresh` is the new gradient's share in the mean square. */
TARGET static void NAMED(step)(float* __restrict row, float* __restrict moments, uint32_t* __restrict gradient,
                               float rate, float fresh) {
    float *means = moments, *squares = moments + UNITS;
    for (int j = 0; j < UNITS; j++) {
        float g = (float)(int32_t)gradient[j] * (1 / GRADIENT_UNIT);
        /* The last term keeps a dying mean from becoming subnormal, which is slow. */
        means[j] = MOMENTUM * means[j] + (1 - MOMENTUM) * g + 1e-20f;
        squares[j] += fresh * (g * g + FLOOR - squares[j]);
        row[j] += rate * means[j] / sqrtf(squares[j]);
        gradient[j] = 0;
    }
}

static const Kernels NAMED(kernels) = {NAMED(pass_back), NAMED(activate), NAMED(dot), NAMED(spread), NAMED(step)};

#undef NAMED
#undef TARGET
#undef LANES
#undef WHOLE
#undef WHERE_POSITIVE
#undef EACH
