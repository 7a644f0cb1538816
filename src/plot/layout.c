#include "plot/layout.h"

void layout_start(Layout *layout, double width) {
    layout->scene = scene_new(width, 0);
    layout->texts = array_new(Box);
    layout->markers = array_new(Box);
    layout->segments = array_new(Segment);
}

Scene *layout_finish(Layout *layout) {
    g_array_unref(layout->texts);
    g_array_unref(layout->markers);
    g_array_unref(layout->segments);
    return g_steal_pointer(&layout->scene);
}
