/* Integrates over one communication step, with error control, stopping at events.

   A step that the cheap method can cross in one go costs three evaluations. Longer ones use the accurate
   method, whose last stage is at the result. Both leave the kinematics there ready to be read.
   Times are counted from the start of the communication step, so that results do not depend on the start
   time. */
#include "layer.h"

typedef struct {
    int stages;
    bool last_stage_is_result;
    double nodes[MAX_STAGES], weights[MAX_STAGES][MAX_STAGES], error_weights[MAX_STAGES];
} Method;

/* Of order 3, on Radau's nodes, with the result's weights in the last row. The error is that of a method of
   order 2, scaled to equal that of Bogacki and Shampine (1989) where the rates depend on time alone. */
static const Method CHEAP = {
    .stages = 3,
    .nodes = {0, 1. / 3, 1, 1},
    .weights = {{0}, {1. / 3}, {-1, 2}, {0, 3. / 4, 1. / 4}},
    .error_weights = {1. / 8, -3. / 16, 1. / 16},
};

/* Dormand and Prince (1980), orders 5 and 4. */
static const Method ACCURATE = {
    .stages = 7,
    .last_stage_is_result = true,
    .nodes = {0, 1. / 5, 3. / 10, 4. / 5, 8. / 9, 1, 1},
    .weights = {{0},
                {1. / 5},
                {3. / 40, 9. / 40},
                {44. / 45, -56. / 15, 32. / 9},
                {19372. / 6561, -25360. / 2187, 64448. / 6561, -212. / 729},
                {9017. / 3168, -355. / 33, 46732. / 5247, 49. / 176, -5103. / 18656},
                {35. / 384, 0, 500. / 1113, 125. / 192, -2187. / 6784, 11. / 84}},
    .error_weights = {71. / 57600, 0, -71. / 16695, 71. / 1920, -17253. / 339200, 22. / 525, -1. / 40},
};

enum { CHEAP_PAUSE = 8 };
static const double LOCAL_SHARE = 0.1; /* of the tolerance, as the errors of many steps add up */
static const double LONGEST_BLIND_STEP =
    0.01; /* an indicator that changes sign twice within a step is missed */
static const double STEP_AFTER_CROSSING = 1e-7;
static const double FREE_TRIALS = 2e4, TRIALS_A_SECOND = 1e7;

typedef struct {
    double from, to;
    double error; /* 1 is the tolerance */
} Trial;

/* Inlined into each method, whose weights then become constants. */
static inline __attribute__((always_inline)) void run_stages(Instance *self, const Method *method,
                                                             Trial *trial) {
    size_t count = self->state_count;
    double size = trial->to - trial->from;
    double *states = self->reals;
    const double *origin = self->origin;
#pragma GCC unroll 8
    for (int stage = 1; stage < method->stages + !method->last_stage_is_result; stage++) {
        for (size_t i = 0; i < count; i++) {
            double rate = 0;
#pragma GCC unroll 8
            for (int earlier = 0; earlier < stage; earlier++)
                rate += method->weights[stage][earlier] * self->rates[earlier][i];
            states[i] = origin[i] + size * rate;
        }
        double elapsed = method->nodes[stage] == 1 ? trial->to : trial->from + method->nodes[stage] * size;
        *self->time = self->step_start + elapsed;
        if (method->nodes[stage] != method->nodes[stage - 1]) move_inputs(self, elapsed);
        self->run.freshness = NOTHING_COMPUTED;
        compute(self, stage < method->stages ? DERIVATIVES_COMPUTED : KINEMATICS_COMPUTED);
        if (stage < method->stages) memcpy(self->rates[stage], states + count, count * sizeof(double));
    }
    double worst = 0, poison = 0;
    for (size_t i = 0; i < count; i++) {
        double rate = 0;
#pragma GCC unroll 8
        for (int stage = 0; stage < method->stages; stage++)
            rate += method->error_weights[stage] * self->rates[stage][i];
        double error = fabs(rate) / (self->nominals[i] + fabs(origin[i]));
        worst = error > worst ? error : worst;
        poison += 0 * (rate + states[i]); /* NaN unless both are finite */
    }
    trial->error = (worst + poison) * size / (LOCAL_SHARE * self->run.tolerance);
}

static void try_cheap(Instance *self, void *trial) { run_stages(self, &CHEAP, trial); }
static void try_accurate(Instance *self, void *trial) { run_stages(self, &ACCURATE, trial); }

/* A trial may stray to where an assertion fails although the solution does not: that only rejects it. */
static double trial_error(Instance *self, Work *method, double from, double to) {
    Trial trial = {.from = from, .to = to};
    return attempt(self, method, &trial) && trial.error == trial.error ? trial.error : INFINITY;
}

static void take_origin(Instance *self) {
    size_t count = self->state_count;
    compute(self, DERIVATIVES_COMPUTED);
    memcpy(self->origin, self->reals, count * sizeof(double));
    memcpy(self->rates[0], self->reals + count, count * sizeof(double));
}

static void count_trial(Instance *self) {
    if (--self->trials_left < 0)
        give_up(self,
                "the step needs too many substeps: the model is stiff, diverges, or chatters between events");
}

static double shortest_step(const Instance *self) { return 1e-14 + 8 * DBL_EPSILON * self->step_size; }

/* One accepted step from `from`, at most to `limit`. Returns where it ends. */
static double advance(Instance *self, double from, double limit) {
    Run *run = &self->run;
    count_trial(self);
    if (run->cheap_pause) {
        run->cheap_pause--;
    } else if (limit - from <= run->step) {
        if (trial_error(self, try_cheap, from, limit) <= 1) return limit;
        run->cheap_pause = CHEAP_PAUSE;
    }
    for (double growth = 5;; growth = 1) {
        bool reaches = limit - from <= 1.01 * run->step;
        double to = reaches ? limit : from + run->step;
        double error = trial_error(self, try_accurate, from, to);
        double proposed = (to - from) * fmax(0.2, fmin(growth, 0.9 * pow(error, -0.2)));
        /* A step that was cut short by the limit says little about longer ones. */
        run->step = reaches && error <= 1 && proposed >= to - from ? fmax(run->step, proposed) : proposed;
        if (error <= 1) return to;
        if (run->step < shortest_step(self))
            give_up(self, "%s",
                    self->cause[0] ? self->cause
                                   : "the solution is not finite, or changes too fast to follow");
        count_trial(self);
    }
}

/* Bisects, as OpenModelica's indicators give only a sign. Leaves the model just after the event. */
static double locate_event(Instance *self, double from, double after) {
    Trial trial = {.from = from};
    for (double before = from; after - before > 100 * shortest_step(self); count_trial(self)) {
        trial.to = (before + after) / 2;
        try_accurate(self, &trial);
        if (state_event_pending(self))
            after = trial.to;
        else
            before = trial.to;
    }
    trial.to = after;
    try_accurate(self, &trial);
    return after;
}

/* Where the next step must end at the latest. */
static double step_limit(const Instance *self, double from) {
    double limit = self->step_size, event = self->run.next_event_time - self->step_start;
    double resolution = time_resolution(self->step_start + limit);
    if (event < limit - resolution) limit = fmax(event, from);
    const MODEL_DATA *counts = self->data->modelData;
    if (counts->nZeroCrossings || counts->nDelayExpressions || counts->nSpatialDistributions) {
        double interval = self->data->simulationInfo->stepSize;
        double longest = interval > 0 ? fmin(interval, LONGEST_BLIND_STEP) : LONGEST_BLIND_STEP;
        if (from + 1.01 * longest < limit) limit = from + longest;
    }
    return limit;
}

/* Returns how far it got: less than the whole step only if the model ends the simulation. */
static double integrate(Instance *self) {
    double elapsed = 0;
    self->trials_left = FREE_TRIALS + TRIALS_A_SECOND * self->step_size;
    while (elapsed < self->step_size && !self->run.ended) {
        take_origin(self);
        double reached = advance(self, elapsed, step_limit(self, elapsed));
        bool crossed = state_event_pending(self);
        elapsed = crossed ? locate_event(self, elapsed, reached) : reached;
        /* The next crossing may be very near, as that of a ball that has almost stopped bouncing. */
        if (crossed) self->run.step = fmin(self->run.step, STEP_AFTER_CROSSING);
        accept_point(self);
        bool due = self->run.next_event_time <= *self->time + time_resolution(*self->time);
        if (crossed || due || step_event_pending(self)) handle_event(self);
    }
    return elapsed;
}
