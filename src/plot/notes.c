#include "plot/notes.h"

#include "base/intern.h"
#include "base/text.h"
#include "plot/labels.h"

#include <string.h>

enum { MOST_LINES = 4 };

#define LINE_EMS 1.15

typedef struct {
    Shape lines[MOST_LINES];
    int count;
    double width;
} NoteText;

/* Breaks the words into lines of at most `width`. It has no lines if that takes too many. */
static NoteText wrap_note(const Layout *layout, const char *words, double width) {
    NoteText note = {0};
    Font font = plain_font(layout);
    for (const char *rest = words; *rest; rest += strspn(rest, " ")) {
        if (note.count == MOST_LINES)
            return (NoteText){0};
        size_t length = strcspn(rest, " ");
        while (rest[length]) {
            size_t longer = length + 1 + strcspn(rest + length + 1, " ");
            if (fonts_width(layout->fonts, intern_n(rest, longer), font) > width)
                break;
            length = longer;
        }
        Shape line = text_shape(layout->fonts, intern_n(rest, length), font, PAINT_INK, (Point){0},
                                ALIGN_START);
        note.width = fmax(note.width, line.width);
        note.lines[note.count++] = line;
        rest += length;
    }
    return note;
}

/* Adds all lines beyond the end of a leader that runs that way, or none. */
static bool try_note(Layout *layout, NoteText note, Point end, Point way, Box room,
                     bool may_cross_lines) {
    double pitch = LINE_EMS * layout->em, half = note.width / 2 + 0.01;
    if (way.x == 0) /* it may slide along the end of its leader */
        end.x = CLAMP(end.x, room.left + half, room.right - half);
    end.y += (way.y - 1) / 2 * (note.count - 1) * pitch;
    for (int i = 0; i < note.count; i++) {
        note.lines[i] =
            label_beside(note.lines[i], (Point){end.x, end.y + i * pitch}, way, 0.15 * layout->em);
        if (!label_fits(layout, &note.lines[i], room, may_cross_lines))
            return false;
    }
    for (int i = 0; i < note.count; i++)
        label_try(layout, note.lines[i], room, may_cross_lines);
    return true;
}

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

/* How far a search may go to find a place. */
typedef struct {
    bool leader_crosses, text_crosses; /* other lines */
    bool leaves_area;
} NoteSearch;

static bool place_at(Layout *layout, NoteText note, Point point, double ems, NoteSearch search) {
    static const Point directions[] = {{1, -1}, {-1, -1}, {0, -1}, {1, 1},
                                       {-1, 1}, {0, 1},   {1, 0},  {-1, 0}};
    Box room = search.leaves_area ? label_room(layout) : layout->area;
    for (size_t i = 0; i < G_N_ELEMENTS(directions) && note.count; i++) {
        Point way = directions[i];
        double unit = layout->em / hypot(way.x, way.y);
        Segment leader = {{point.x + 0.4 * unit * way.x, point.y + 0.4 * unit * way.y},
                          {point.x + ems * unit * way.x, point.y + ems * unit * way.y}};
        if (!box_holds(label_room(layout), box_around(leader.from, 0)) ||
            !leader_is_free(layout, leader, search.leader_crosses) ||
            !try_note(layout, note, leader.to, way, room, search.text_crosses))
            continue;
        scene_line(layout->scene, leader.from, leader.to, (Stroke){PAINT_MUTED, 0.07 * layout->em});
        array_push(layout->segments, &leader);
        return true;
    }
    return false;
}

/* At the nearest place that is free, on as few lines as fit there. */
static bool place_note(Layout *layout, const char *words, Point point) {
    static const NoteSearch searches[] = {
        {false}, {true}, {true, .leaves_area = true}, {true, true, true}};
    static const double leader_ems[] = {2, 1.2, 3, 4, 5, 6, 8, 10, 12};
    double whole = fonts_width(layout->fonts, words, plain_font(layout));
    NoteText shapes[MOST_LINES];
    for (int i = 0; i < MOST_LINES; i++)
        shapes[i] = wrap_note(layout, words, whole / (i + 1) + 2.5 * layout->em);
    for (size_t k = 0; k < G_N_ELEMENTS(searches); k++)
        for (size_t length = 0; length < G_N_ELEMENTS(leader_ems); length++)
            for (int i = 0; i < MOST_LINES; i++)
                if (place_at(layout, shapes[i], point, leader_ems[length], searches[k]))
                    return true;
    return false;
}

void note_draw(Layout *layout, const Datum *note) {
    Point point = layout_point(layout, note->x, note->y);
    const char *words = text_shorten(intern(text_printable(note->label)), 200);
    if (!layout_shows(layout, point) || !place_note(layout, words, point))
        layout->scene->warning =
            intern_printf("there is no room for the note '%s'", text_shorten(words, 60));
}
