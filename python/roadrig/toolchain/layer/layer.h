/* An instance of the FMU, and what the files of the layer offer one another. */
#ifndef ROADRIG_LAYER_H
#define ROADRIG_LAYER_H

#include "prelude.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>

#include "fmi2Functions.h"
#include "meta/meta_modelica.h"
#include "model.h"
#include "simulation/solver/model_help.h"
#include "util/omc_error.h"

#define DEFAULT_TOLERANCE 1e-6

enum {
    ANY_MODE = 255,
    BEFORE_START = INSTANTIATED | INITIALIZATION_MODE,
    INTEGRATING = EVENT_MODE | CONTINUOUS_TIME_MODE, /* only model exchange gets here */
    READABLE = ANY_MODE & ~INSTANTIATED,
};
enum { MESSAGE_SIZE = 1024, MAX_STAGES = 7, MAX_INPUT_ORDER = 2 };

static const char *const TYPE_NAMES[TYPE_COUNT] = {"Real", "Integer", "Boolean", "String"};

typedef enum { ERRORS, WARNINGS, EVENTS, CATEGORY_COUNT } Category;

/* The head of an allocation, and its link in a circular list. Its size keeps what follows aligned. */
typedef struct Block {
    struct Block *previous, *next;
    size_t size, padding;
} Block;

/* Memory for the temporary arrays and strings of one evaluation. */
typedef struct {
    Block blocks;
    char *start;
    size_t used, size;
} Scratch;

/* The layer's share of a saved state. */
typedef struct {
    Mode mode;
    Freshness freshness;
    bool inputs_changed; /* since the last look for events */
    bool ended;          /* by Modelica's terminate() */
    double tolerance, stop_time, next_event_time;
    double step;     /* what error control proposes */
    int cheap_pause; /* steps to take before the cheap method gets another try */
    int input_order; /* of the highest input derivative that has been set */
    uint64_t steps_done;
} Run;

/* The inputs' courses over the next step. Each array has an entry for each input. */
typedef struct {
    double *starts, *derivatives[MAX_INPUT_ORDER];
    uint64_t *set_before_step;
} Ramps;

typedef struct {
    Run run;
    fmi2Type type;
    char *name, *guid, *resource_uri;
    fmi2CallbackLogger logger;
    fmi2ComponentEnvironment environment;
    bool logs[CATEGORY_COUNT];
    char cause[MESSAGE_SIZE]; /* why the last attempt failed */

    Block own_memory;   /* freed with the instance */
    Block model_memory; /* freed by a reset too */
    Scratch scratch;
    char *strings; /* the text of all String variables */
    jmp_buf *escape;

    ModelInstance *generated;
    DATA *data;
    threadData_t *thread;
    double *reals; /* the states, then their derivatives, then the other real variables */
    double *time;
    size_t state_count;
    bool has_external_objects; /* which have been constructed */

    Ramps ramps;
    double step_start, step_size;       /* of the communication step */
    double trials_left;                 /* within it */
    double *origin, *rates[MAX_STAGES]; /* of one Runge-Kutta step */
    double *nominals;                   /* of the states */
} Instance;

/* memory.c */
static void start_list(Block *list);
static void *allocate_in(Block *list, size_t size);
static void free_list(Block *list);
static void *or_give_up(void *memory);
static void *allocate_scratch(size_t size);
static void start_scratch(Instance *self);
static void release_scratch(Instance *self);

/* strings.c */
static void keep_strings(Instance *self);
static char decimal_mark(void);

/* failures.c */
static _Thread_local Instance *current;
typedef void Work(Instance *self, void *argument);
static void set_escape(Instance *self, jmp_buf *escape);
static bool attempt(Instance *self, Work *work, void *argument);
static _Noreturn void give_up(Instance *self, const char *format, ...);
static fmi2Status perform(Instance *self, const char *function, Work *work, void *argument);
static fmi2Status refuse(Instance *self, const char *function, const char *format, ...);
static inline bool allowed(Instance *self, const char *function, int modes);
static bool allowed_for(fmi2Type type, Instance *self, const char *function, int modes);
static const char *mode_name(Mode mode);

/* messages.c */
static void tell(Instance *self, Category category, const char *format, ...);
static void take_over_messages(void);
static void forward_message(fmi2ComponentEnvironment, fmi2String, fmi2Status, fmi2String, fmi2String, ...);

/* evaluation.c */
static void initialize(Instance *self);
static void guess_from_present_values(Instance *self);
static inline void compute(Instance *self, Freshness needed);
static fmi2Status refresh(Instance *self, const char *function, Freshness needed);
static void accept_point(Instance *self);
static void read_nominals(Instance *self);

/* events.c */
static double time_resolution(double time);
static void compute_indicators(Instance *self, double *indicators);
static bool state_event_pending(Instance *self);
static bool step_event_pending(Instance *self);
static void handle_event(Instance *self);
static void handle_input_events(Instance *self);

/* variables.c */
static inline const Variable *find_variable(Instance *self, const char *function, Type type,
                                            fmi2ValueReference);
static void check_parameter_ranges(Instance *self);

/* inputs.c */
static Ramps allocate_ramps(void);
static inline int free_input(fmi2ValueReference reference);
static inline void renew_ramp(const Ramps *ramps, int input, uint64_t step);
static void start_ramps(Instance *self);
static inline void move_inputs(Instance *self, double elapsed);
static void finish_ramps(Instance *self, double elapsed);

/* runge_kutta.c */
static double integrate(Instance *self);

/* start_values.c */
static void read_start_values(Instance *self);

#endif
