#include "plot/notes.h"

#include "base/intern.h"
#include "base/text.h"
#include "plot/labels.h"

/* The line that it points at is near its start, and does not count. */
static bool leader_is_free(const Layout *layout, Segment leader, bool may_cross_lines) {
    ARRAY_FOREACH (const Box, text, layout->texts) {
        Segment part = leader;
        if (box_clip_segment(*text, &part.from, &part.to))
            return false;
    }
    double dx = leader.to.x - leader.from.x, dy = leader.to.y - leader.from.y;
    int steps = (int)ceil(hypot(dx, dy) / (0.2 * layout->em));
    for (int i = 1; i <= steps && !may_cross_lines; i++) {
        Point at = {leader.from.x + dx * i / steps, leader.from.y + dy * i / steps};
        if (label_box_crosses_line(layout, box_around(at, 0.11 * layout->em)))
            return false;
    }
    return true;
}

/* The nearest place that is free. Only a second search lets it cross lines. */
static bool place_note(Layout *layout, Shape text, Point point, bool may_cross_lines) {
    static const Point directions[] = {{1, -1}, {-1, -1}, {0, -1}, {1, 1},
                                       {-1, 1}, {0, 1},   {1, 0},  {-1, 0}};
    double em = layout->em;
    for (int ems = 2; ems <= 12; ems++) {
        for (size_t i = 0; i < G_N_ELEMENTS(directions); i++) {
            Point way = directions[i];
            double unit = em / hypot(way.x, way.y);
            Segment leader = {{point.x + 0.4 * unit * way.x, point.y + 0.4 * unit * way.y},
                              {point.x + ems * unit * way.x, point.y + ems * unit * way.y}};
            Shape placed = label_beside(text, leader.to, way, 0.15 * em);
            Box room = label_room(layout);
            if (way.x == 0) /* it may slide along the end of its leader */
                placed.at.x = CLAMP(placed.at.x, room.left + text.width / 2 + 0.01,
                                    room.right - text.width / 2 - 0.01);
            if (!box_holds(room, box_around(leader.from, 0)) ||
                !leader_is_free(layout, leader, may_cross_lines) ||
                !label_try(layout, placed, room, may_cross_lines))
                continue;
            scene_line(layout->scene, leader.from, leader.to, (Stroke){PAINT_MUTED, 0.07 * em});
            array_push(layout->segments, &leader);
            return true;
        }
    }
    return false;
}

void note_draw(Layout *layout, const Datum *note) {
    Point point = layout_point(layout, note->x, note->y);
    const char *words = text_shorten(intern(text_printable(note->label)), 200);
    Shape text =
        text_shape(layout->fonts, words, plain_font(layout), PAINT_INK, point, ALIGN_START);
    if (!layout_shows(layout, point) ||
        (!place_note(layout, text, point, false) && !place_note(layout, text, point, true)))
        layout->scene->warning =
            intern_printf("there is no room for the note '%s'", text_shorten(words, 60));
}
