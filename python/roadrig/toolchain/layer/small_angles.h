/* A body's angles are mostly small. A short series is then exact to rounding, and inlines. */
static inline double roadrig_sin(double x) {
    if (!(fabs(x) <= 0.25)) return sin(x);
    double x2 = x * x, x4 = x2 * x2;
    double high = -1. / 5040 + x2 * (1. / 362880) - x4 * (1. / 39916800);
    return x + x * x2 * (-1. / 6 + x2 * (1. / 120) + x4 * high);
}

static inline double roadrig_cos(double x) {
    if (!(fabs(x) <= 0.25)) return cos(x);
    double x2 = x * x, x4 = x2 * x2;
    double high = -1. / 720 + x2 * (1. / 40320) + x4 * (-1. / 3628800 + x2 * (1. / 479001600));
    return 1 + x2 * (-1. / 2 + x2 * (1. / 24) + x4 * high);
}

static inline double roadrig_atan2(double y, double x) {
    if (!(fabs(y) < 0.07 * x)) return atan2(y, x);
    double r = y / x, r2 = r * r, r4 = r2 * r2;
    double high = -1. / 7 + r2 * (1. / 9) + r4 * (-1. / 11 + r2 * (1. / 13));
    return r + r * r2 * (-1. / 3 + r2 * (1. / 5) + r4 * high);
}

/* A smoothed sign is mostly far out, where it is 1 to rounding. */
static inline double roadrig_tanh(double x) { return x > 20 ? 1 : x < -20 ? -1 : tanh(x); }

#define tanh(x) roadrig_tanh(x)
#define sin(x) roadrig_sin(x)
#define cos(x) roadrig_cos(x)
#define atan2(y, x) roadrig_atan2(y, x)
