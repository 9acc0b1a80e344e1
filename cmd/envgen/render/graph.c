#include "render/graph.h"

typedef struct Vertex {
    const Step *step;
    GHashTable *ancestors; /* of Vertex */
    GPtrArray *parents;    /* of Vertex: the ancestors that no other one leads to */
    unsigned children_left;
    unsigned lane;
} Vertex;

static void vertex_free(gpointer pointer)
{
    Vertex *vertex = pointer;
    g_hash_table_unref(vertex->ancestors);
    g_ptr_array_unref(vertex->parents);
    g_free(vertex);
}

/* From the last to the first, so that a need comes after all the needs that lead to it. */
static Vertex *vertex_new(const Step *step, const GPtrArray *earlier)
{
    Vertex *vertex = g_new(Vertex, 1);
    *vertex = (Vertex){step, g_hash_table_new(NULL, NULL), g_ptr_array_new(), 0, 0};
    for (unsigned i = earlier->len; i-- > 0;) {
        Vertex *other = earlier->pdata[i];
        if (!g_ptr_array_find(step->needs, other->step, NULL) ||
            !g_hash_table_add(vertex->ancestors, other))
            continue;
        g_ptr_array_add(vertex->parents, other);
        other->children_left++;
        g_autoptr(GList) inherited = g_hash_table_get_keys(other->ancestors);
        for (GList *at = inherited; at; at = at->next)
            g_hash_table_add(vertex->ancestors, at->data);
    }
    return vertex;
}

/* The first lane that ends in this row, or else the first that is free. */
static unsigned choose_lane(const Vertex *vertex, GPtrArray *lanes)
{
    unsigned lane = G_MAXUINT;
    EACH (Vertex, parent, vertex->parents) {
        if (--parent->children_left == 0)
            lane = MIN(lane, parent->lane);
    }
    if (lane == G_MAXUINT && !g_ptr_array_find(lanes, NULL, &lane)) {
        lane = lanes->len;
        g_ptr_array_add(lanes, NULL);
    }
    return lane;
}

/* LANES holds the Vertex whose line runs down each, or NULL. */
static char *draw_row(Vertex *vertex, GPtrArray *lanes)
{
    static const char *const joints[2][3] = {{"└", "┴", "┘"}, {"├", "┼", "┤"}};
    unsigned left = vertex->lane = choose_lane(vertex, lanes), right = left;
    EACH (const Vertex, parent, vertex->parents) {
        left = MIN(left, parent->lane);
        right = MAX(right, parent->lane);
    }

    GString *row = g_string_new(NULL);
    for (unsigned i = 0; i < lanes->len; i++) {
        const Vertex *above = lanes->pdata[i];
        const char *onward = left <= i && i < right ? "─" : " ";
        const char *mark = above ? "│" : onward;
        if (above && g_ptr_array_find(vertex->parents, above, NULL)) {
            mark = joints[above->children_left > 0][(i > left) + (i == right)];
            if (!above->children_left)
                lanes->pdata[i] = NULL;
        }
        g_string_append_printf(row, "%s%s", i == vertex->lane ? "●" : mark, onward);
    }
    lanes->pdata[vertex->lane] = vertex->children_left ? vertex : NULL;
    return g_string_free(row, FALSE);
}

char *render_graph(const Plan *plan)
{
    g_autoptr(GPtrArray) steps = plan_sealed_steps(plan);
    g_autoptr(GPtrArray) vertices = g_ptr_array_new_with_free_func(vertex_free);
    EACH (const Step, step, steps) {
        if (!step->download)
            g_ptr_array_add(vertices, vertex_new(step, vertices));
    }
    g_autoptr(GPtrArray) lanes = g_ptr_array_new();
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    EACH (Vertex, vertex, vertices)
        g_ptr_array_add(rows, draw_row(vertex, lanes));

    GString *text = g_string_new(NULL);
    for (unsigned i = 0; i < rows->len; i++) {
        const Step *step = ((const Vertex *)vertices->pdata[i])->step;
        int padding = (int)(2L * lanes->len - g_utf8_strlen(rows->pdata[i], -1));
        g_string_append_printf(text, "%s%*s%-22s %s\n", (char *)rows->pdata[i], padding, "",
                               step->name, step->purpose);
    }
    return g_string_free(text, FALSE);
}
