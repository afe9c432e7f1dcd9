/* Runs the model's equations when their results are needed and out of date, and no more of them than that. */
#include "layer.h"
#include "simulation/solver/initialization/initialization.h"

/* The runtime would extrapolate its guesses from a history, which rejected steps and restored states spoil.
 */
static void guess_from_present_values(Instance *self) {
#if OMC_NUM_NONLINEAR_SYSTEMS > 0
    for (long i = 0; i < self->data->modelData->nNonLinearSystems; i++) {
        NONLINEAR_SYSTEM_DATA *system = &self->data->simulationInfo->nonlinearSystemData[i];
        system->getIterationVars(self->data, system->nlsxExtrapolation);
    }
#else
    (void)self;
#endif
}

/* Runs again whenever a value is read after another was set, so it first forgets the last time. */
static void initialize(Instance *self) {
    DATA *data = self->data;
#if OMC_NDELAY_EXPRESSIONS > 0
    for (long i = 0; i < data->modelData->nDelayExpressions; i++) {
        RINGBUFFER *history = data->simulationInfo->delayStructure[i];
        removeLastRingData(history, ringBufferLength(history));
    }
#endif
    if (data->simulationInfo->intvlTimers) listClear(data->simulationInfo->intvlTimers);
    guess_from_present_values(self);
    if (initialization(data, self->thread, "fmi", "", 0.0))
        give_up(self, "the initial equations have no solution. %s", self->cause);
    self->has_external_objects = data->modelData->nExtObjs > 0;
    check_parameter_ranges(self);
    self->run.freshness = ALL_COMPUTED;
}

/* They include the when-clauses. Outside an event iteration, a reinit() among those must not stick. */
static void compute_outputs(Instance *self) {
    double *kept = self->data->simulationInfo->states_left;
    size_t size = self->state_count * sizeof(double);
    if (roadrig_model.has_events) memcpy(kept, self->reals, size);
    roadrig_model.compute_outputs(self->data, self->thread);
    if (roadrig_model.has_events) memcpy(self->reals, kept, size);
}

static inline void compute(Instance *self, Freshness needed) {
    Freshness present = self->run.freshness;
    if (present >= needed) return;
    guess_from_present_values(self);
    if (present < KINEMATICS_COMPUTED) roadrig_model.compute_kinematics(self->data, self->thread);
    if (present < DERIVATIVES_COMPUTED && needed >= DERIVATIVES_COMPUTED)
        roadrig_model.compute_derivatives(self->data, self->thread);
    if (needed == ALL_COMPUTED) compute_outputs(self);
    release_scratch(self);
    self->run.freshness = needed;
}

static void bring_up_to_date(Instance *self, void *needed) {
    if (self->run.mode & BEFORE_START) {
        initialize(self);
        return;
    }
    if (self->run.mode == STEP_COMPLETE) handle_input_events(self);
    compute(self, *(Freshness *)needed);
}

/* Before a read. After an error the values stay as they were, for debugging. */
static fmi2Status refresh(Instance *self, const char *function, Freshness needed) {
    bool anything_can_change = self->run.mode == INITIALIZATION_MODE ||
                               (self->run.mode == STEP_COMPLETE && roadrig_model.has_events);
    if (anything_can_change) needed = ALL_COMPUTED;
    if (self->run.freshness >= needed || self->run.mode == FAILED) return fmi2OK;
    return perform(self, function, bring_up_to_date, &needed);
}

/* The solution passes through the present point: check its assertions, and remember it for delays. */
static void accept_point(Instance *self) {
    if (!roadrig_model.has_output_checks) return;
    compute(self, ALL_COMPUTED);
    self->data->callback->function_storeDelayed(self->data, self->thread);
    self->data->callback->function_storeSpatialDistribution(self->data, self->thread);
}

static void read_nominals(Instance *self) {
    for (size_t i = 0; i < self->state_count; i++) {
        double nominal = fabs(*(double *)self->data->modelData->realVarsData[i].attribute.nominal.data);
        self->nominals[i] = nominal > 0 ? nominal : 1;
    }
}
