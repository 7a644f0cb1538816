#include "plot/single.h"

#include "plot/annotations.h"
#include "plot/frame.h"
#include "plot/marks.h"
#include "plot/names.h"

bool single_draw(Layout *layout, double top, double height) {
    double em = layout->em, for_labels = annotations_margin(layout);
    FrameSize size = {
        .top = top + 0.3 * em, .right_margin = names_margin(layout), .height = height};
    if (is_horizontal(layout))
        size.right_margin = fmax(size.right_margin, for_labels);
    else
        size.top += 0.4 * em + for_labels;
    if (size.right_margin > 0)
        size.right_margin = fmin(size.right_margin + 0.6 * em, 0.28 * layout->scene->width);
    frame_draw(layout, size);
    bool rules_on_top = layout->chart->bars != BARS_AS_PLACED;
    if (!rules_on_top)
        frame_draw_rules(layout);
    marks_draw(layout);
    if (rules_on_top)
        frame_draw_rules(layout);
    annotations_draw_guides(layout);
    if (!names_draw(layout))
        return false;
    annotations_draw(layout);
    return true;
}
