/* The life of an instance: made, initialized, terminated, reset and freed. */
#include "layer.h"

static const double FIRST_STEP = 1e-3;
static const double FINEST_TOLERANCE = 1e-13; /* below this, rounding hides the error of a step */

const char *fmi2GetTypesPlatform(void) { return fmi2TypesPlatform; }
const char *fmi2GetVersion(void) { return fmi2Version; }

static void create_model(Instance *self, void *unused) {
    (void)unused;
    self->run = (Run){.mode = INSTANTIATED,
                      .tolerance = DEFAULT_TOLERANCE,
                      .stop_time = INFINITY,
                      .next_event_time = INFINITY,
                      .step = FIRST_STEP};
    const fmi2CallbackFunctions callbacks = {
        .logger = forward_message, .allocateMemory = calloc, .freeMemory = free};
    ModelInstance *generated =
        roadrig_model.instantiate(self->name, fmi2ModelExchange, roadrig_model.guid, self->resource_uri,
                                  &callbacks, fmi2False, fmi2False);
    if (!generated) give_up(self, "%s", self->cause);
    generated->logCategories[LOG_STATUSERROR] = generated->logCategories[LOG_STATUSWARNING] = fmi2True;
    /* This sets the width of relations' hysteresis, which the runtime keeps in a global: the same for all. */
    generated->tolerance = DEFAULT_TOLERANCE;

    DATA *data = self->data = generated->fmuData;
    self->thread = generated->threadData;
    self->thread->currentErrorStage = ERROR_SIMULATION;
    set_escape(self, self->escape);
    data->simulationInfo->currentContext = CONTEXT_UNKNOWN; /* nonlinear solvers then keep no history */
    self->reals = data->localData[0]->realVars;
    self->time = &data->localData[0]->timeValue;

    size_t count = self->state_count = data->modelData->nStates;
    self->ramps = allocate_ramps();
    self->origin = calloc(count, sizeof(double));
    self->nominals = calloc(count, sizeof(double));
    for (int stage = 0; stage < MAX_STAGES; stage++) self->rates[stage] = calloc(count, sizeof(double));
    read_nominals(self);
    self->generated = generated;
    read_start_values(self);
}

static void destroy_external_objects(Instance *self, void *unused) {
    (void)unused;
    self->data->callback->callExternalObjectDestructors(self->data, self->thread);
}

static void destroy_model(Instance *self) {
    if (self->has_external_objects) attempt(self, destroy_external_objects, NULL);
    free_list(&self->model_memory);
    free_list(&self->scratch.blocks);
    start_scratch(self);
    self->has_external_objects = false;
    self->generated = NULL;
    self->thread = NULL;
    self->strings = NULL;
}

static char *own_copy(Instance *self, const char *text) {
    char *copy = allocate_in(&self->own_memory, text ? strlen(text) + 1 : 1);
    return copy && text ? strcpy(copy, text) : copy;
}

static fmi2Status start_instance(Instance *self) {
    const char *function = "fmi2Instantiate";
    if (!self->name || !self->guid || !self->resource_uri) return fmi2Error;
    if (!self->name[0]) return refuse(self, function, "the instance needs a name");
    if (self->type != fmi2ModelExchange && self->type != fmi2CoSimulation)
        return refuse(self, function, "the type must be model exchange or co-simulation");
    take_over_messages();
    return perform(self, function, create_model, NULL);
}

static void free_instance(Instance *self) {
    destroy_model(self);
    free_list(&self->own_memory);
    system_free(self);
}

fmi2Component fmi2Instantiate(fmi2String name, fmi2Type type, fmi2String guid, fmi2String resource_uri,
                              const fmi2CallbackFunctions *callbacks, fmi2Boolean visible,
                              fmi2Boolean logging) {
    (void)visible;
    Instance *self = callbacks ? system_calloc(sizeof(Instance)) : NULL;
    if (!self) return NULL;
    start_list(&self->own_memory);
    start_list(&self->model_memory);
    start_scratch(self);
    self->type = type;
    self->name = own_copy(self, name);
    self->guid = own_copy(self, guid);
    self->resource_uri = own_copy(self, resource_uri);
    self->logger = callbacks->logger;
    self->environment = callbacks->componentEnvironment;
    self->logs[ERRORS] = self->logs[WARNINGS] = true;
    self->logs[EVENTS] = logging;
    if (start_instance(self) == fmi2OK) return self;
    free_instance(self);
    return NULL;
}

void fmi2FreeInstance(fmi2Component component) {
    if (component) free_instance(component);
}

/* Made anew, so that nothing of the last run can remain. */
fmi2Status fmi2Reset(fmi2Component component) {
    if (!component) return fmi2Error;
    destroy_model(component);
    return perform(component, __func__, create_model, NULL);
}

fmi2Status fmi2SetupExperiment(fmi2Component component, fmi2Boolean has_tolerance, fmi2Real tolerance,
                               fmi2Real start_time, fmi2Boolean has_stop_time, fmi2Real stop_time) {
    Instance *self = component;
    if (!allowed(self, __func__, INSTANTIATED)) return fmi2Error;
    if (has_tolerance && !(tolerance >= 0 && tolerance < 1))
        return refuse(self, __func__, "the tolerance must be between 0 and 1, not %g", tolerance);
    if (!isfinite(start_time))
        return refuse(self, __func__, "the start time must be finite, not %g", start_time);
    if (has_stop_time && !(stop_time >= start_time))
        return refuse(self, __func__, "the stop time %g is before the start time %g", stop_time, start_time);
    /* Some importers pass 0 for no preference. */
    self->run.tolerance =
        has_tolerance && tolerance > 0 ? fmax(tolerance, FINEST_TOLERANCE) : DEFAULT_TOLERANCE;
    self->run.stop_time = has_stop_time ? stop_time : INFINITY;
    *self->time = self->data->simulationInfo->startTime = start_time;
    return fmi2OK;
}

static void enter_initialization(Instance *self, void *unused) {
    (void)unused;
    roadrig_model.enter_initialization_mode(self->generated);
    self->run.mode = INITIALIZATION_MODE;
    self->run.freshness = NOTHING_COMPUTED;
}

fmi2Status fmi2EnterInitializationMode(fmi2Component component) {
    if (!allowed(component, __func__, INSTANTIATED)) return fmi2Error;
    return perform(component, __func__, enter_initialization, NULL);
}

static void exit_initialization(Instance *self, void *unused) {
    (void)unused;
    if (self->run.freshness != ALL_COMPUTED) initialize(self);
    read_nominals(self);
    storePreValues(self->data);
    self->run.freshness = NOTHING_COMPUTED; /* initial() is no longer true */
    /* In model exchange the importer asks for the first event itself. */
    if (self->type == fmi2CoSimulation) handle_event(self);
    self->run.mode = self->type == fmi2CoSimulation ? STEP_COMPLETE : EVENT_MODE;
}

fmi2Status fmi2ExitInitializationMode(fmi2Component component) {
    if (!allowed(component, __func__, INITIALIZATION_MODE)) return fmi2Error;
    return perform(component, __func__, exit_initialization, NULL);
}

static void terminate_model(Instance *self, void *unused) {
    (void)unused;
    self->data->simulationInfo->terminal = 1;
    handle_event(self);
    self->run.mode = TERMINATED;
}

fmi2Status fmi2Terminate(fmi2Component component) {
    if (!allowed(component, __func__, INTEGRATING | STEP_COMPLETE | STEP_FAILED)) return fmi2Error;
    return perform(component, __func__, terminate_model, NULL);
}
