/* The course of the real inputs within a communication step, from their derivatives. */
#include "layer.h"

static Ramps allocate_ramps(void) {
    size_t count = roadrig_model.input_count;
    return (Ramps){.starts = calloc(count, sizeof(double)),
                   .derivatives = {calloc(count, sizeof(double)), calloc(count, sizeof(double))},
                   .set_before_step = calloc(count, sizeof(uint64_t))};
}

/* Its place among the inputs, if it is one that takes any finite value: those are set at every step. */
static inline int free_input(fmi2ValueReference reference) {
    return reference < roadrig_model.variable_count[REAL] ? roadrig_model.free_inputs[reference] : NO_PLACE;
}

/* An input follows its polynomial until it is set again. Then the derivatives of earlier steps are dropped.
 */
static inline void renew_ramp(const Ramps *ramps, int input, uint64_t step) {
    if (ramps->set_before_step[input] == step) return;
    ramps->set_before_step[input] = step;
    ramps->derivatives[0][input] = ramps->derivatives[1][input] = 0;
}

static void start_ramps(Instance *self) {
    if (!self->run.input_order) return;
    double *starts = self->ramps.starts;
    for (const InputRow *row = roadrig_model.input_rows; row->count; starts += row++->count)
        memcpy(starts, self->reals + row->first, row->count * sizeof(double));
}

static inline void move_row(double *restrict values, const Ramps *ramps, size_t first, size_t count,
                            double elapsed) {
    const double *starts = ramps->starts + first;
    const double *slopes = ramps->derivatives[0] + first, *bends = ramps->derivatives[1] + first;
    double half_square = elapsed * elapsed / 2;
    for (size_t i = 0; i < count; i++) values[i] = starts[i] + elapsed * slopes[i] + half_square * bends[i];
}

static inline void move_inputs(Instance *self, double elapsed) {
    if (!self->run.input_order) return;
    size_t input = 0;
    for (const InputRow *row = roadrig_model.input_rows; row->count; input += row++->count)
        move_row(self->reals + row->first, &self->ramps, input, row->count, elapsed);
}

static void finish_ramps(Instance *self, double elapsed) {
    if (self->run.input_order == 2)
        for (size_t i = 0; i < roadrig_model.input_count; i++)
            self->ramps.derivatives[0][i] += elapsed * self->ramps.derivatives[1][i];
    self->run.steps_done++;
}

/* Its place among the inputs, or NO_PLACE once the derivative has been refused. */
static __attribute__((noinline)) int input_to_ramp(Instance *self, const char *function,
                                                   fmi2ValueReference reference, int order, double value) {
    const Variable *variable = find_variable(self, function, REAL, reference);
    if (!variable) return NO_PLACE;
    if (variable->input == NO_PLACE)
        refuse(self, function, "%s is not a continuous input", variable->name);
    else if (order < 1 || order > MAX_INPUT_ORDER)
        refuse(self, function, "the order of a derivative of %s must be 1 or 2, not %d", variable->name, order);
    else if (!isfinite(value))
        refuse(self, function, "the derivative of %s must be finite, not %g", variable->name, value);
    else
        return variable->input;
    return NO_PLACE;
}

fmi2Status fmi2SetRealInputDerivatives(fmi2Component component, const fmi2ValueReference references[],
                                       size_t count, const fmi2Integer orders[], const fmi2Real values[]) {
    Instance *self = component;
    if (!allowed_for(fmi2CoSimulation, self, __func__, BEFORE_START | STEP_COMPLETE)) return fmi2Error;
    if (count && !(references && orders && values)) return refuse(self, __func__, "an array is NULL");
    const Ramps ramps = self->ramps;
    uint64_t step = self->run.steps_done;
    if (count && !self->run.input_order) self->run.input_order = 1;
    for (size_t i = 0; i < count; i++) {
        int input = free_input(references[i]);
        double value = values[i], *derivatives = ramps.derivatives[0];
        if (__builtin_expect(input == NO_PLACE || orders[i] != 1 || !isfinite(value), false)) {
            input = input_to_ramp(self, __func__, references[i], orders[i], value);
            if (input == NO_PLACE) return fmi2Error;
            if (orders[i] > self->run.input_order) self->run.input_order = orders[i];
            derivatives = self->ramps.derivatives[orders[i] - 1];
        }
        renew_ramp(&ramps, input, step);
        derivatives[input] = value;
    }
    return fmi2OK;
}
