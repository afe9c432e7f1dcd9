/* Getting and setting variables. */
#include "layer.h"

static inline const Variable *find_variable(Instance *self, const char *function, Type type,
                                            fmi2ValueReference reference) {
    const Variable *variables = roadrig_model.variables[type];
    if (reference < roadrig_model.variable_count[type] && variables[reference].name)
        return &variables[reference];
    refuse(self, function, "no %s variable has the value reference %u", TYPE_NAMES[type], reference);
    return NULL;
}

static inline bool valid_call(Instance *self, const char *function, int modes, const void *references,
                              size_t count, const void *values) {
    if (!allowed(self, function, modes)) return false;
    return !count || (references && values) || refuse(self, function, "an array is NULL") == fmi2OK;
}

static inline bool in_range(const Variable *variable, double value) {
    return value >= variable->min && value <= variable->max;
}

static const char *range_fault(Instance *self, const Variable *variable, double value) {
    if (!isfinite(value))
        snprintf(self->cause, MESSAGE_SIZE, "%s must be finite, not %g", variable->name, value);
    else
        snprintf(self->cause, MESSAGE_SIZE, "%s must be at %s %g, not %g", variable->name,
                 value < variable->min ? "least" : "most",
                 value < variable->min ? variable->min : variable->max, value);
    return self->cause;
}

static void check_parameter_ranges(Instance *self) {
    for (Type type = REAL; type <= INTEGER; type++)
        for (fmi2ValueReference reference = 0; reference < roadrig_model.variable_count[type]; reference++) {
            const Variable *variable = &roadrig_model.variables[type][reference];
            if (!(variable->settable & INSTANTIATED)) continue;
            double value =
                type == REAL ? getReal(self->generated, reference) : getInteger(self->generated, reference);
            if (!in_range(variable, value)) give_up(self, "%s", range_fault(self, variable, value));
        }
}

/* Beyond the standard, importers read parameters and start values before initialization. What could be set
   needs no computing, so it can be read while the other parameters do not yet fit together. */
static bool can_get_before_start(Instance *self, const char *function, Type type,
                                 const fmi2ValueReference references[], size_t count) {
    bool all_given = true;
    for (size_t i = 0; i < count; i++) {
        const Variable *variable = find_variable(self, function, type, references[i]);
        if (!variable) return false;
        if (variable->settable & self->run.mode) continue;
        if (self->run.mode == INSTANTIATED && !variable->is_fixed) {
            refuse(self, function, "%s has no value %s", variable->name, mode_name(INSTANTIATED));
            return false;
        }
        all_given = false;
    }
    return all_given || refresh(self, function, ALL_COMPUTED) == fmi2OK;
}

static bool can_get(Instance *self, const char *function, Type type, const fmi2ValueReference references[],
                    size_t count, const void *values) {
    if (!valid_call(self, function, ANY_MODE, references, count, values)) return false;
    if (self->run.mode & BEFORE_START) return can_get_before_start(self, function, type, references, count);
    Freshness needed = NOTHING_COMPUTED;
    for (size_t i = 0; i < count; i++) {
        const Variable *variable = find_variable(self, function, type, references[i]);
        if (!variable) return false;
        if (variable->needs > needed) needed = variable->needs;
    }
    return !count || refresh(self, function, needed) == fmi2OK;
}

fmi2Status fmi2GetReal(fmi2Component component, const fmi2ValueReference references[], size_t count,
                       fmi2Real values[]) {
    Instance *self = component;
    if (!can_get(self, __func__, REAL, references, count, values)) return fmi2Error;
    for (size_t i = 0; i < count; i++) {
        int source = roadrig_model.variables[REAL][references[i]].source;
        values[i] = source == NO_PLACE ? getReal(self->generated, references[i]) : self->reals[source];
    }
    return fmi2OK;
}

fmi2Status fmi2GetInteger(fmi2Component component, const fmi2ValueReference references[], size_t count,
                          fmi2Integer values[]) {
    Instance *self = component;
    if (!can_get(self, __func__, INTEGER, references, count, values)) return fmi2Error;
    for (size_t i = 0; i < count; i++) values[i] = getInteger(self->generated, references[i]);
    return fmi2OK;
}

fmi2Status fmi2GetBoolean(fmi2Component component, const fmi2ValueReference references[], size_t count,
                          fmi2Boolean values[]) {
    Instance *self = component;
    if (!can_get(self, __func__, BOOLEAN, references, count, values)) return fmi2Error;
    for (size_t i = 0; i < count; i++) values[i] = getBoolean(self->generated, references[i]);
    return fmi2OK;
}

fmi2Status fmi2GetString(fmi2Component component, const fmi2ValueReference references[], size_t count,
                         fmi2String values[]) {
    Instance *self = component;
    if (!can_get(self, __func__, STRING, references, count, values)) return fmi2Error;
    for (size_t i = 0; i < count; i++) values[i] = getString(self->generated, references[i]);
    return fmi2OK;
}

enum { WRITABLE = BEFORE_START | INTEGRATING | STEP_COMPLETE };

/* Parameters' ranges wait for initialization, where the model's own assertions, which say more, come first.
 */
static inline const Variable *variable_to_set(Instance *self, const char *function, Type type,
                                              fmi2ValueReference reference, double value) {
    const Variable *variable = find_variable(self, function, type, reference);
    if (!variable) return NULL;
    Mode mode = self->run.mode;
    if (!(variable->settable & mode)) {
        refuse(self, function, "%s cannot be set%s%s", variable->name,
               variable->settable ? " " : ": the model computes it",
               variable->settable ? mode_name(mode) : "");
        return NULL;
    }
    if (in_range(variable, value) || (mode & BEFORE_START && isfinite(value))) return variable;
    refuse(self, function, "%s", range_fault(self, variable, value));
    return NULL;
}

static void note_change(Instance *self, Freshness kept) {
    if (self->run.freshness > kept) self->run.freshness = kept;
    self->run.inputs_changed = true;
}

static __attribute__((noinline)) bool set_real(Instance *self, const char *function,
                                               fmi2ValueReference reference, double value) {
    const Variable *variable = variable_to_set(self, function, REAL, reference, value);
    if (!variable) return false;
    note_change(self, NOTHING_COMPUTED);
    if (variable->input != NO_PLACE) renew_ramp(&self->ramps, variable->input, self->run.steps_done);
    setReal(self->generated, reference, value);
    return true;
}

fmi2Status fmi2SetReal(fmi2Component component, const fmi2ValueReference references[], size_t count,
                       const fmi2Real values[]) {
    Instance *self = component;
    if (!valid_call(self, __func__, WRITABLE, references, count, values)) return fmi2Error;
    if (count) note_change(self, KINEMATICS_COMPUTED);
    const Ramps ramps = self->ramps;
    uint64_t step = self->run.steps_done;
    double *reals = self->reals;
    bool has_started = !(self->run.mode & BEFORE_START);
    for (size_t i = 0; i < count; i++) {
        int input = has_started ? free_input(references[i]) : NO_PLACE;
        if (__builtin_expect(input == NO_PLACE || !isfinite(values[i]), false)) {
            if (!set_real(self, __func__, references[i], values[i])) return fmi2Error;
        } else {
            reals[references[i]] = values[i];
            renew_ramp(&ramps, input, step);
        }
    }
    return fmi2OK;
}

fmi2Status fmi2SetInteger(fmi2Component component, const fmi2ValueReference references[], size_t count,
                          const fmi2Integer values[]) {
    Instance *self = component;
    if (!valid_call(self, __func__, WRITABLE, references, count, values)) return fmi2Error;
    if (count) note_change(self, NOTHING_COMPUTED);
    for (size_t i = 0; i < count; i++) {
        if (!variable_to_set(self, __func__, INTEGER, references[i], values[i])) return fmi2Error;
        setInteger(self->generated, references[i], values[i]);
    }
    return fmi2OK;
}

fmi2Status fmi2SetBoolean(fmi2Component component, const fmi2ValueReference references[], size_t count,
                          const fmi2Boolean values[]) {
    Instance *self = component;
    if (!valid_call(self, __func__, WRITABLE, references, count, values)) return fmi2Error;
    if (count) note_change(self, NOTHING_COMPUTED);
    for (size_t i = 0; i < count; i++) {
        if (!variable_to_set(self, __func__, BOOLEAN, references[i], 0)) return fmi2Error;
        setBoolean(self->generated, references[i], values[i] != fmi2False);
    }
    return fmi2OK;
}

typedef struct {
    fmi2ValueReference reference;
    fmi2String text;
} StringAssignment;

static void assign_string(Instance *self, void *argument) {
    const StringAssignment *assignment = argument;
    if (!assignment->text) give_up(self, "a string is NULL");
    setString(self->generated, assignment->reference, assignment->text);
}

fmi2Status fmi2SetString(fmi2Component component, const fmi2ValueReference references[], size_t count,
                         const fmi2String values[]) {
    Instance *self = component;
    if (!valid_call(self, __func__, WRITABLE, references, count, values)) return fmi2Error;
    if (count) note_change(self, NOTHING_COMPUTED);
    for (size_t i = 0; i < count; i++) {
        if (!variable_to_set(self, __func__, STRING, references[i], 0)) return fmi2Error;
        if (perform(self, __func__, assign_string, &(StringAssignment){references[i], values[i]}))
            return fmi2Error;
    }
    return fmi2OK;
}

fmi2Status fmi2GetDirectionalDerivative(fmi2Component component, const fmi2ValueReference unknowns[],
                                        size_t unknown_count, const fmi2ValueReference knowns[],
                                        size_t known_count, const fmi2Real seed[], fmi2Real result[]) {
    (void)unknowns, (void)unknown_count, (void)knowns, (void)known_count, (void)seed, (void)result;
    return component ? refuse(component, __func__, "this FMU provides no directional derivatives")
                     : fmi2Error;
}
