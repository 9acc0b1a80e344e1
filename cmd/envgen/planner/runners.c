#include "planner/runners.h"

#include "base/files.h"
#include "spec/model-files.h"
#include "spec/models.h"
#include "spec/operators.h"
#include "spec/options.h"

const char *runner_name(const Node *runner)
{
    return ((const Node *)node_children(runner, "backend")->pdata[0])->text;
}

/* BACKEND may be NULL, for any. */
static gboolean serves(const Node *runner, const char *format, const char *backend)
{
    return node_find_item(node_get(runner, "format"), format) &&
           (!backend || node_find_item(node_get(runner, "backend"), backend));
}

GPtrArray *runners_choose(const Plan *plan, const char *format, const Node *backends)
{
    g_autofree const char **wanted = node_words(backends);
    GPtrArray *chosen = g_ptr_array_new();
    EACH (const Component, component, plan->components) {
        g_autoptr(GPtrArray) runners = component_items(component, "runners");
        EACH (Node, runner, runners) {
            gboolean is_wanted = !backends && serves(runner, format, NULL);
            for (const char **backend = wanted; *backend; backend++)
                is_wanted |= serves(runner, format, *backend);
            if (is_wanted && component->whole)
                g_ptr_array_add(chosen, runner);
        }
    }
    return chosen;
}

Node *runners_operators(const Plan *plan, const char *format, const Node *backends)
{
    Node *lists = node_new(NODE_MAPPING, plan->profile->root->at);
    g_autoptr(GPtrArray) chosen = runners_choose(plan, format, backends);
    EACH (const Component, component, plan->components) {
        EACH (const Node, runner, node_children(component->recipe->root, "runners")) {
            GBytes *list = recipe_file(component->recipe, node_text(runner, "operators", ""));
            if (list && g_ptr_array_find(chosen, runner, NULL)) {
                g_autofree char *text = g_utf8_make_valid(bytes_text(list), -1);
                node_set_text(lists, component->recipe->name, text);
            }
        }
    }
    return lists;
}

/* What all the recipes on offer can run. */
typedef struct {
    Node *formats;  /* a mapping with a key for each */
    Node *backends; /* likewise, those that read the format that is wanted */
    char *advice;   /* how to get the runner that is wanted, or NULL if no recipe has one */
} Offer;

static char *advise(const char *recipe, gboolean in_stack, const Node *runner)
{
    if (!node_get(runner, "when"))
        return g_strdup_printf("add %s to the stack", recipe);
    g_autofree char *options = condition_describe(node_get(runner, "when"));
    return g_strdup_printf(in_stack ? "give %s %s" : "add %s to the stack, with %s", recipe,
                           options);
}

static Offer survey(const Plan *plan, const char *format, const char *backend)
{
    const Node *root = plan->profile->root;
    Offer offer = {node_new(NODE_MAPPING, root->at), node_new(NODE_MAPPING, root->at), NULL};
    g_autoptr(Diagnostics) ignored = diagnostics_new();
    g_autofree const char **names = catalog_names(plan->stack->catalog);
    for (const char **name = names; *name; name++) {
        const Recipe *recipe = catalog_get(plan->stack->catalog, *name, root->at, ignored);
        gboolean in_stack = node_get(node_get(root, "stack"), *name) != NULL;
        gboolean is_better = in_stack || !offer.advice;
        EACH (const Node, runner, node_children(recipe ? recipe->root : NULL, "runners")) {
            EACH (const Node, ending, node_children(runner, "format"))
                node_set_text(offer.formats, ending->text, "");
            if (serves(runner, format, NULL))
                node_set_text(offer.backends, runner_name(runner), "");
            if (is_better && serves(runner, format, backend)) {
                g_free(offer.advice);
                offer.advice = advise(*name, in_stack, runner);
                is_better = FALSE;
            }
        }
    }
    return offer;
}

/* Reports it unless the stack reads FORMAT, on BACKEND unless that is NULL. Returns whether any
 * recipe reads that format. */
static gboolean check_runner(const Plan *plan, const Node *model, const char *format,
                             const Node *backend, Diagnostics *diagnostics)
{
    g_autoptr(GPtrArray) chosen = runners_choose(plan, format, backend);
    if (chosen->len)
        return TRUE;

    const char *name = backend ? backend->text : NULL;
    Offer offer = survey(plan, format, name);
    g_autoptr(Node) formats = offer.formats, backends = offer.backends;
    g_autofree char *advice = offer.advice;
    gboolean is_known = node_get(formats, format) != NULL;
    g_autofree const char **known = node_words(is_known ? backends : formats);
    g_autofree char *suggestion = advice ? NULL : text_suggest(is_known ? name : format, known);
    Location at = backend && is_known ? backend->at : model->at;
    if (advice)
        diagnose(diagnostics, at, "nothing in the stack runs .%s models%s%s; %s", format,
                 name ? " on " : "", name ? name : "", advice);
    else if (is_known)
        diagnose(diagnostics, at, "no recipe runs .%s models on '%.80s'; %s", format, name,
                 suggestion);
    else
        diagnose(diagnostics, at, "no recipe runs models with the ending '%.80s'; %s", format,
                 suggestion);
    return is_known;
}

/* A list is named once, however many backends share it. */
static void check_operators(const Plan *plan, const Node *smoke_case, const char *format,
                            Diagnostics *diagnostics)
{
    const Node *model = node_get(smoke_case, "model");
    g_auto(Outline) outline = model_outline(model);
    g_autoptr(GPtrArray) chosen = runners_choose(plan, format, node_get(smoke_case, "backends"));
    EACH (const Component, component, plan->components) {
        const char *named = NULL;
        EACH (const Node, runner, node_children(component->recipe->root, "runners")) {
            const char *list = node_text(runner, "operators", NULL);
            if (!g_ptr_array_find(chosen, runner, NULL) || g_strcmp0(list, named) == 0)
                continue;
            named = list;
            g_autofree char *lacking = operators_lacking(component->recipe, runner, &outline);
            if (!lacking)
                continue;
            const Recipe *other =
                operators_find_recipe(plan->stack->catalog, format, &outline, NULL);
            g_autofree char *advice =
                other ? g_strdup_printf("run it with %s", other->name) : g_strdup(OPERATORS_ADVICE);
            diagnose(diagnostics, model->at, "%s cannot load %s, since it lacks %s; %s",
                     component->recipe->name, model->text, lacking, advice);
        }
    }
}

void runners_check(const Plan *plan, Diagnostics *diagnostics)
{
    EACH (const Node, smoke_case, node_children(plan->profile->root, "smoke")) {
        const Node *model = node_get(smoke_case, "model");
        g_autofree char *format = model_file_ending(model);
        gboolean is_known = TRUE;
        if (!node_get(smoke_case, "backends"))
            check_runner(plan, model, format, NULL, diagnostics);
        EACH (const Node, backend, node_children(smoke_case, "backends"))
            is_known = is_known && check_runner(plan, model, format, backend, diagnostics);
        check_operators(plan, smoke_case, format, diagnostics);
    }
    EACH (const Node, model, node_children(plan->profile->root, "models")) {
        EACH (const Node, backend, node_children(model, "backends"))
            check_runner(plan, model, models_format(), backend, diagnostics);
    }
}
