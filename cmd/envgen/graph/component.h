#pragma once

#include "spec/recipe.h"

/* A recipe with every choice made. */
typedef struct {
    const Recipe *recipe;
    Node *release;       /* with its sources for this board; its key is the version */
    Node *options;       /* a value for each of the recipe's options */
    Node *choices;       /* those and the version: what conditions ask about */
    const Node *request; /* its entry in the profile's stack; NULL if it is only needed */
    gboolean whole; /* all of it is shipped and tested: it is in the stack, or a need says so */
    gboolean for_board;
    gboolean for_host;
    GPtrArray *libraries; /* of Component: what it needs built for the board */
    GPtrArray *tools;     /* of Component: what it needs built for the host */
    Node *packages;       /* a list: what it needs installed on the host */
} Component;

/* The items of the recipe's list KEY whose `when` holds. The caller frees the array. */
GPtrArray *component_items(const Component *component, const char *key);

/* The release's value for KEY, or else the recipe's; NULL if neither has one. */
const Node *component_fact(const Component *component, const char *key);

/* The recipe's `trim` if the component is cut to the profile's models, or else NULL. */
const Node *component_trim(const Component *component);

/* The recipe's `python` if the component builds a wheel, or else NULL. */
const Node *component_python(const Component *component);

/* The libraries that the components load with dlopen(). The caller frees the array, not the names.
 */
const char **stack_opened_libraries(const GPtrArray *components);

gboolean stack_builds_wheels(const GPtrArray *components);
