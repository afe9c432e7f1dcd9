/* What the layer knows of one model. roadrig writes it, as roadrig_model.c, beside the generated code. */
#ifndef ROADRIG_MODEL_H
#define ROADRIG_MODEL_H

#include <stdbool.h>

#include "fmi-export/fmu2_model_interface.h"

/* The states of FMI 2.0's two state machines, as bits, so that a set of them is a mask. */
typedef enum {
    INSTANTIATED = 1,
    INITIALIZATION_MODE = 2,
    EVENT_MODE = 4,
    CONTINUOUS_TIME_MODE = 8,
    STEP_COMPLETE = 16,
    STEP_FAILED = 32,
    TERMINATED = 64,
    FAILED = 128,
} Mode;

/* How much has been computed from the present time, states and inputs. Kinematics are those of the
   derivatives' equations that no input reaches, so they outlast a change of the inputs. */
typedef enum { NOTHING_COMPUTED, KINEMATICS_COMPUTED, DERIVATIVES_COMPUTED, ALL_COMPUTED } Freshness;

typedef enum { REAL, INTEGER, BOOLEAN, STRING, TYPE_COUNT } Type;

enum { NO_PLACE = -1 };

typedef struct {
    const char *name; /* NULL for a value reference that modelDescription.xml does not list */
    double min, max;
    int source;             /* its value's place among the real variables: its own, or the one it copies */
    int input;              /* its place among the real inputs */
    unsigned char settable; /* the modes in which it can be set */
    unsigned char needs;    /* the Freshness at which `source` is right */
    bool is_fixed;          /* it is a constant or a parameter, given or computed */
} Variable;

/* Inputs that follow one another among the real variables, and so can be moved in vector registers. */
typedef struct {
    size_t first, count;
} InputRow;

typedef struct {
    const char *guid;
    const Variable *variables[TYPE_COUNT]; /* by value reference */
    size_t variable_count[TYPE_COUNT];
    size_t input_count;           /* of the continuous real inputs */
    const InputRow *input_rows;   /* which end with an empty one */
    const int *free_inputs;       /* by real value reference: its `input` if it has no range, or NO_PLACE */
    size_t state_count; /* as modelDescription.xml counts them: without the dummy state of a static model */
    size_t indicator_count;
    bool has_events;
    bool has_output_checks; /* the output equations can fail or remember, so every step must run them */
    bool can_save_state;

    void (*compute_kinematics)(DATA *, threadData_t *);
    void (*compute_derivatives)(DATA *, threadData_t *);
    void (*compute_outputs)(DATA *, threadData_t *);

    fmi2InstantiateTYPE *instantiate;
    fmi2EnterInitializationModeTYPE *enter_initialization_mode;
} Model;

extern const Model roadrig_model;

/* From the generated code. */
fmi2Real getReal(ModelInstance *, const fmi2ValueReference);
fmi2Integer getInteger(ModelInstance *, const fmi2ValueReference);
fmi2Boolean getBoolean(ModelInstance *, const fmi2ValueReference);
fmi2String getString(ModelInstance *, const fmi2ValueReference);
fmi2Status setReal(ModelInstance *, const fmi2ValueReference, const fmi2Real);
fmi2Status setInteger(ModelInstance *, const fmi2ValueReference, const fmi2Integer);
fmi2Status setBoolean(ModelInstance *, const fmi2ValueReference, const fmi2Boolean);
fmi2Status setString(ModelInstance *, const fmi2ValueReference, fmi2String);

#endif
