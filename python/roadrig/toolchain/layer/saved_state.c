/* Saving, restoring and serialising an instance's state. A saved state holds no pointers, so any instance of
   the same FMU can restore it, also in another process. */
#include "layer.h"
#include "simulation/solver/delay.h"
#include "simulation/solver/linearSystem.h"
#include "simulation/solver/nonlinearSystem.h"

typedef struct {
    uint64_t size;     /* of the whole, with this head */
    uint64_t checksum; /* set only in a serialised copy */
    char bytes[];
} SavedState;

/* One walk over the state serves to measure it, to save it and to restore it. */
typedef struct {
    enum { MEASURING, SAVING, RESTORING } purpose;
    char *bytes;
    size_t position;
} Walk;

static void transfer(Walk *walk, void *values, size_t size) {
    if (size && walk->purpose == SAVING) memcpy(walk->bytes + walk->position, values, size);
    if (size && walk->purpose == RESTORING) memcpy(values, walk->bytes + walk->position, size);
    walk->position += size;
}

#define TRANSFER(values, count) transfer(walk, values, (count) * sizeof *(values))

static void transfer_strings(Walk *walk, modelica_string *strings, long count) {
    for (long i = 0; i < count; i++) {
        if (walk->purpose == RESTORING) {
            strings[i] = mmc_mk_scon(walk->bytes + walk->position);
            walk->position += MMC_STRLEN(strings[i]) + 1;
        } else {
            char *text = strings[i] ? MMC_STRINGDATA(strings[i]) : "";
            TRANSFER(text, strlen(text) + 1);
        }
    }
}

static void transfer_delays(Walk *walk, DATA *data) {
    for (long i = 0; i < data->modelData->nDelayExpressions; i++) {
        RINGBUFFER *history = data->simulationInfo->delayStructure[i];
        int length = ringBufferLength(history);
        TRANSFER(&length, 1);
        if (walk->purpose == RESTORING) {
            removeLastRingData(history, ringBufferLength(history));
            for (int row = 0; row < length; row++) appendRingData(history, &(TIME_AND_VALUE){0});
        }
        for (int row = 0; row < length; row++) TRANSFER((TIME_AND_VALUE *)getRingData(history, row), 1);
    }
}

static void transfer_variables(Walk *walk, DATA *data) {
    MODEL_DATA *model = data->modelData;
    SIMULATION_INFO *info = data->simulationInfo;
    SIMULATION_DATA *now = data->localData[0];
    TRANSFER(&now->timeValue, 1);
    TRANSFER(now->realVars, model->nVariablesReal);
    TRANSFER(now->integerVars, model->nVariablesInteger);
    TRANSFER(now->booleanVars, model->nVariablesBoolean);
    transfer_strings(walk, now->stringVars, model->nVariablesString);
    TRANSFER(info->realVarsPre, model->nVariablesReal);
    TRANSFER(info->integerVarsPre, model->nVariablesInteger);
    TRANSFER(info->booleanVarsPre, model->nVariablesBoolean);
    transfer_strings(walk, info->stringVarsPre, model->nVariablesString);
    TRANSFER(info->realParameter, model->nParametersReal);
    TRANSFER(info->integerParameter, model->nParametersInteger);
    TRANSFER(info->booleanParameter, model->nParametersBoolean);
    transfer_strings(walk, info->stringParameter, model->nParametersString);
}

/* Attributes can depend on parameters, and start values can be set. */
static void transfer_attributes(Walk *walk, MODEL_DATA *model) {
    for (long i = 0; i < model->nVariablesReal; i++) {
        REAL_ATTRIBUTE *attribute = &model->realVarsData[i].attribute;
        TRANSFER((double *)attribute->start.data, 1);
        TRANSFER((double *)attribute->nominal.data, 1);
        TRANSFER((double *)attribute->min.data, 1);
        TRANSFER((double *)attribute->max.data, 1);
    }
    for (long i = 0; i < model->nVariablesInteger; i++)
        TRANSFER(&model->integerVarsData[i].attribute.start, 1);
    for (long i = 0; i < model->nVariablesBoolean; i++)
        TRANSFER(&model->booleanVarsData[i].attribute.start, 1);
}

static void transfer_events(Walk *walk, DATA *data) {
    MODEL_DATA *model = data->modelData;
    SIMULATION_INFO *info = data->simulationInfo;
    TRANSFER(&info->startTime, 1);
    TRANSFER(&info->terminal, 1);
    TRANSFER(info->zeroCrossings, model->nZeroCrossings);
    TRANSFER(info->zeroCrossingsPre, model->nZeroCrossings);
    TRANSFER(info->relations, model->nRelations);
    TRANSFER(info->relationsPre, model->nRelations);
    TRANSFER(info->storedRelations, model->nRelations);
    TRANSFER(info->mathEventsValuePre, model->nMathEvents);
    TRANSFER(model->samplesInfo, model->nSamples);
    TRANSFER(info->nextSampleTimes, model->nSamples);
    TRANSFER(info->samples, model->nSamples);
}

static void transfer_all(Walk *walk, Instance *self) {
    TRANSFER(&self->run, 1);
    TRANSFER(self->ramps.set_before_step, roadrig_model.input_count);
    for (int order = 0; order < MAX_INPUT_ORDER; order++)
        TRANSFER(self->ramps.derivatives[order], roadrig_model.input_count);
    TRANSFER(&self->generated->state, 1);
    transfer_variables(walk, self->data);
    transfer_attributes(walk, self->data->modelData);
    transfer_events(walk, self->data);
    transfer_delays(walk, self->data);
}

/* The type comes first, so that a state of the other type is refused before anything is overwritten. */
static void save(Instance *self, void *argument) {
    SavedState **saved = argument;
    Walk measure = {.purpose = MEASURING, .position = 1};
    transfer_all(&measure, self);
    size_t size = sizeof(SavedState) + measure.position;
    SavedState *state = or_give_up(allocate_in(&self->own_memory, size));
    state->size = size;
    state->bytes[0] = (char)self->type;
    transfer_all(&(Walk){.purpose = SAVING, .bytes = state->bytes, .position = 1}, self);
    free(*saved);
    *saved = state;
}

static void restore(Instance *self, void *argument) {
    SavedState *state = argument;
    if (state->bytes[0] != (char)self->type)
        give_up(self, "a state cannot pass between model exchange and co-simulation");
    transfer_all(&(Walk){.purpose = RESTORING, .bytes = state->bytes, .position = 1}, self);
    read_nominals(self);
#if OMC_NUM_LINEAR_SYSTEMS > 0
    updateStaticDataOfLinearSystems(self->data, self->thread);
#endif
#if OMC_NUM_NONLINEAR_SYSTEMS > 0
    updateStaticDataOfNonlinearSystems(self->data, self->thread);
#endif
}

/* FNV-1a over the GUID and the bytes: it tells a damaged state, or one of another FMU. */
static uint64_t checksum(const char *bytes, size_t size) {
    uint64_t hash = 14695981039346656037u;
    for (const char *letter = roadrig_model.guid; *letter; letter++)
        hash = (hash ^ (unsigned char)*letter) * 1099511628211u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ (unsigned char)bytes[i]) * 1099511628211u;
    return hash;
}

static bool can_save(Instance *self, const char *function, bool arguments_given) {
    if (!allowed(self, function, ANY_MODE)) return false;
    if (!roadrig_model.can_save_state)
        refuse(self, function, "this FMU cannot save its state");
    else if (!arguments_given)
        refuse(self, function, "an argument is NULL");
    else
        return true;
    return false;
}

fmi2Status fmi2GetFMUstate(fmi2Component component, fmi2FMUstate *state) {
    return can_save(component, __func__, state) ? perform(component, __func__, save, state) : fmi2Error;
}

fmi2Status fmi2SetFMUstate(fmi2Component component, fmi2FMUstate state) {
    return can_save(component, __func__, state) ? perform(component, __func__, restore, state) : fmi2Error;
}

fmi2Status fmi2FreeFMUstate(fmi2Component component, fmi2FMUstate *state) {
    if (!component) return fmi2Error;
    if (!state) return fmi2OK;
    free(*state);
    *state = NULL;
    return fmi2OK;
}

fmi2Status fmi2SerializedFMUstateSize(fmi2Component component, fmi2FMUstate state, size_t *size) {
    if (!can_save(component, __func__, state && size)) return fmi2Error;
    *size = ((SavedState *)state)->size;
    return fmi2OK;
}

fmi2Status fmi2SerializeFMUstate(fmi2Component component, fmi2FMUstate saved, fmi2Byte bytes[], size_t size) {
    const SavedState *state = saved;
    if (!can_save(component, __func__, state && bytes)) return fmi2Error;
    if (size < state->size) return refuse(component, __func__, "the buffer is too small");
    SavedState head = {state->size, checksum(state->bytes, state->size - sizeof head)};
    memcpy(bytes, state, state->size);
    memcpy(bytes, &head, sizeof head);
    return fmi2OK;
}

fmi2Status fmi2DeSerializeFMUstate(fmi2Component component, const fmi2Byte bytes[], size_t size,
                                   fmi2FMUstate *state) {
    Instance *self = component;
    if (!can_save(self, __func__, state && bytes)) return fmi2Error;
    SavedState head = {0};
    if (size > sizeof head) memcpy(&head, bytes, sizeof head);
    if (head.size <= sizeof head || head.size > size ||
        head.checksum != checksum(bytes + sizeof head, head.size - sizeof head))
        return refuse(self, __func__, "these bytes are damaged, or are not a state of this FMU");
    void *copy = allocate_in(&self->own_memory, head.size);
    if (!copy) return refuse(self, __func__, "out of memory");
    *state = memcpy(copy, bytes, head.size);
    return fmi2OK;
}
