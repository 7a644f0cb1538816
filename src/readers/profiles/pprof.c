/* pprof's protocol buffers. The few fields that count are picked from the wire, which takes less
 * code than a generator and its library would add to the build. */
#include "base/intern.h"
#include "base/text.h"
#include "input/members.h"
#include "input/options.h"
#include "readers/profiles/profile.h"

#include <string.h>

/* The numbers of fields in profile.proto. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE = 2,
    PROFILE_MAPPING = 3,
    PROFILE_LOCATION = 4,
    PROFILE_FUNCTION = 5,
    PROFILE_STRING = 6,
    PROFILE_PERIOD_TYPE = 11,
    PROFILE_PERIOD = 12,
    PROFILE_COMMENT = 13,
    PROFILE_DEFAULT_TYPE = 14,
    PROFILE_LAST_FIELD = 15,
};
enum { ID = 1 };
enum { TYPE_NAME = 1, TYPE_UNIT = 2 };
enum { SAMPLE_LOCATION = 1, SAMPLE_VALUE = 2 };
enum { MAPPING_FILE = 5 };
enum { LOCATION_MAPPING = 2, LOCATION_LINE = 4 };
enum { LINE_FUNCTION = 1, LINE_NUMBER = 2 };
enum { FUNCTION_NAME = 2, FUNCTION_SYSTEM_NAME = 3, FUNCTION_FILE = 4 };

enum { WIRE_VARINT = 0, WIRE_64_BITS = 1, WIRE_BYTES = 2, WIRE_32_BITS = 5 };

enum { MOST_INLINED = 1000 };

typedef struct {
    const guchar *at, *end;
} Wire;

typedef struct {
    guint64 number, type;
    guint64 value; /* of a varint, or the length of `bytes` */
    Wire bytes;
} WireField;

static bool take_varint(Wire *wire, guint64 *value) {
    *value = 0;
    for (int shift = 0; shift < 64 && wire->at < wire->end; shift += 7) {
        guchar byte = *wire->at++;
        *value |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

/* False at the end or at damage, and then `wire` stays where it was. */
static bool take_field(Wire *wire, WireField *field) {
    Wire rest = *wire;
    guint64 tag, length = 0;
    if (!take_varint(&rest, &tag))
        return false;
    *field = (WireField){.number = tag >> 3, .type = tag & 7};
    if (field->type == WIRE_64_BITS || field->type == WIRE_32_BITS)
        length = field->type == WIRE_64_BITS ? 8 : 4;
    else if (field->type > WIRE_BYTES || !take_varint(&rest, &field->value))
        return false;
    if (field->type == WIRE_BYTES)
        length = field->value;
    if (!field->number || length > (guint64)(rest.end - rest.at))
        return false;
    field->bytes = (Wire){rest.at, rest.at + length};
    wire->at = field->bytes.end;
    return true;
}

static bool is_whole(Wire message) {
    for (WireField field; take_field(&message, &field);)
        continue;
    return message.at == message.end;
}

/* An absent integer is 0. */
static guint64 integer_in(Wire message, guint64 number) {
    guint64 value = 0;
    for (WireField field; take_field(&message, &field);)
        if (field.number == number && field.type == WIRE_VARINT)
            value = field.value;
    return value;
}

/* Sets `values` to a repeated integer, which comes packed or singly. */
static bool integers_in(Wire message, guint64 number, GArray *values) {
    g_array_set_size(values, 0);
    for (WireField field; take_field(&message, &field);) {
        if (field.number != number)
            continue;
        if (field.type == WIRE_VARINT)
            array_push(values, &field.value);
        for (guint64 value; field.bytes.at < field.bytes.end; array_push(values, &value))
            if (!take_varint(&field.bytes, &value))
                return false;
    }
    return true;
}

static bool is_value_type(Wire message) {
    for (WireField field; take_field(&message, &field);)
        if (field.number > TYPE_UNIT || field.type != WIRE_VARINT)
            return false;
    return message.at == message.end;
}

static bool holds_message(guint64 number) {
    return number <= PROFILE_FUNCTION || number == PROFILE_PERIOD_TYPE;
}

/* Whether a field of the profile has the form that its number calls for. */
static bool is_well_formed(const WireField *field) {
    if (field->number == PROFILE_SAMPLE_TYPE || field->number == PROFILE_PERIOD_TYPE)
        return field->type == WIRE_BYTES && is_value_type(field->bytes);
    if (holds_message(field->number))
        return field->type == WIRE_BYTES && is_whole(field->bytes);
    if (field->number == PROFILE_STRING)
        return field->type == WIRE_BYTES;
    return field->type == WIRE_VARINT || field->number == PROFILE_COMMENT ||
           field->number > PROFILE_LAST_FIELD;
}

static bool looks_binary(const Source *source) {
    const char *head = source_head(source);
    for (size_t i = 0; i < 64 && head[i]; i++)
        if (g_ascii_iscntrl(head[i]) && !g_ascii_isspace(head[i]))
            return true;
    return source->fault != NULL;
}

/* There is no magic number, so the first fields must all be a profile's. */
static bool probe(Source *source) {
    if (!looks_binary(source))
        return false;
    g_autoptr(Bytes) bytes = location_open(source->location, source->settings);
    bytes_skip_digest(bytes);
    const char *data;
    size_t length;
    if (!bytes_next(bytes, &data, &length))
        return false;
    Wire wire = {(const guchar *)data, (const guchar *)data + length};
    int messages = 0, types = 0, strings = 0;
    for (WireField field; messages < 8 && take_field(&wire, &field);) {
        if (field.number > PROFILE_LAST_FIELD || !is_well_formed(&field))
            return false;
        if (field.number == PROFILE_STRING && !strings++ && field.value > 0)
            return false;
        messages += holds_message(field.number) && field.value > 0;
        types += field.number == PROFILE_SAMPLE_TYPE || field.number == PROFILE_PERIOD_TYPE;
    }
    bool is_named = source_has_extension(source, "pprof|prof|pb|profile|out");
    return is_named ? messages > 1 && (types || strings || messages == 8) : types && messages > 3;
}

typedef struct {
    guint64 id;
    Wire message;
    GArray *frames; /* of a location, once it is used: CodeLine, the innermost first */
} Entry;

typedef struct {
    StackProfile *profile;
    Wire whole;
    GPtrArray *strings;
    GHashTable *mappings, *locations, *functions; /* Entry, by its id */
    GPtrArray *events;                            /* the ProfileEvent of each value, or NULL */
} Reading;

static void entry_free(void *data) {
    Entry *entry = data;
    g_clear_pointer(&entry->frames, g_array_unref);
    g_free(entry);
}

static GHashTable *entries_new(void) {
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, entry_free, NULL);
}

static void fail(const Reading *reading, const guchar *at, const char *problem) {
    if (!reading->profile->source->failed)
        source_error(reading->profile->source, 0, "bad-profile", "at byte %td of the profile, %s",
                     at - reading->whole.at, problem)
            ->hint = "copy the file again from the job that wrote it";
}

static const char *string_in(const Reading *reading, Wire message, guint64 number) {
    guint64 index = integer_in(message, number);
    if (index < reading->strings->len)
        return reading->strings->pdata[index];
    fail(reading, message.at, "a name is not in the table of strings");
    return "";
}

static void index_fields(const Reading *reading) {
    GHashTable *const tables[] = {reading->mappings, reading->locations, reading->functions};
    Wire wire = reading->whole;
    for (WireField field; take_field(&wire, &field);) {
        if (!is_well_formed(&field)) {
            fail(reading, field.bytes.at, "a field is damaged");
        } else if (field.number == PROFILE_STRING) {
            g_ptr_array_add(reading->strings,
                            (gpointer)intern_n((const char *)field.bytes.at, field.value));
        } else if (field.number >= PROFILE_MAPPING && field.number <= PROFILE_FUNCTION) {
            Entry entry = {integer_in(field.bytes, ID), field.bytes};
            g_hash_table_add(tables[field.number - PROFILE_MAPPING],
                             g_memdup2(&entry, sizeof entry));
        }
    }
    if (wire.at < wire.end)
        fail(reading, wire.at, "a field is damaged or cut short");
}

static Entry *entry_named_in(GHashTable *entries, Wire message, guint64 number) {
    guint64 id = integer_in(message, number);
    return g_hash_table_lookup(entries, &id);
}

static const GArray *frames_at(const Reading *reading, Entry *location) {
    if (location->frames)
        return location->frames;
    location->frames = array_new(CodeLine);
    Wire wire = location->message;
    for (WireField line; take_field(&wire, &line);) {
        if (line.number != LOCATION_LINE)
            continue;
        const Entry *function = entry_named_in(reading->functions, line.bytes, LINE_FUNCTION);
        if (!function || location->frames->len == MOST_INLINED) {
            fail(reading, line.bytes.at,
                 function ? "too many functions are inlined" : "a line names an unknown function");
            break;
        }
        const char *name = string_in(reading, function->message, FUNCTION_NAME);
        const char *file = string_in(reading, function->message, FUNCTION_FILE);
        if (!*name)
            name = string_in(reading, function->message, FUNCTION_SYSTEM_NAME);
        CodeLine frame = {frame_parse(name).function, *file ? file : NULL,
                          (long)MIN(integer_in(line.bytes, LINE_NUMBER), G_MAXINT)};
        array_push(location->frames, &frame);
    }
    if (!location->frames->len) {
        const Entry *mapping =
            entry_named_in(reading->mappings, location->message, LOCATION_MAPPING);
        const char *object = mapping ? string_in(reading, mapping->message, MAPPING_FILE) : NULL;
        array_push(location->frames, &(CodeLine){unknown_function_in(object)});
    }
    return location->frames;
}

/* A count is of what its type's last word says: "alloc_objects" counts objects. */
static ProfileEvent *add_event(const Reading *reading, Wire type) {
    const char *name = string_in(reading, type, TYPE_NAME),
               *unit = string_in(reading, type, TYPE_UNIT);
    if (!*name)
        name = "cost";
    if (!*unit || text_equal(unit, "count"))
        unit = strrchr(name, '_') ? strrchr(name, '_') + 1 : name;
    unsigned known = reading->profile->events->len;
    ProfileEvent *event = profile_event(reading->profile, name, *unit ? unit : NULL);
    UnitKind kind = unit_parse(unit).kind;
    event->record.minor = kind != UNIT_TIME && kind != UNIT_SIZE;
    return reading->profile->events->len > known ? event : NULL;
}

/* The default type leads: the one that the profile names, or else the last. */
static void add_events(const Reading *reading) {
    GPtrArray *events = reading->profile->events;
    Wire wire = reading->whole;
    for (WireField field; take_field(&wire, &field);)
        if (field.number == PROFILE_SAMPLE_TYPE)
            g_ptr_array_add(reading->events, add_event(reading, field.bytes));
    if (!events->len) {
        fail(reading, wire.at, "the file ends without any type of sample");
        return;
    }
    const char *wanted = string_in(reading, reading->whole, PROFILE_DEFAULT_TYPE);
    unsigned lead = 0;
    while (lead + 1 < events->len && ((ProfileEvent *)events->pdata[lead])->record.event != wanted)
        lead++;
    array_move(events, lead, 0);
    ((ProfileEvent *)events->pdata[0])->record.minor = 0;
}

static void add_stack(const Reading *reading, ProfileEvent *event, const GPtrArray *locations,
                      double cost) {
    CostNode *node = event->tree->root;
    const CodeLine *frame = NULL;
    for (unsigned i = locations->len; i-- > 0;) {
        const GArray *frames = frames_at(reading, locations->pdata[i]);
        for (unsigned j = frames->len; j-- > 0;) {
            frame = &g_array_index(frames, CodeLine, j);
            node = profile_call(reading->profile, event, node, frame->function);
        }
    }
    node->self += cost;
    if (frame)
        profile_add_line(event, *frame, cost);
}

static void add_samples(const Reading *reading) {
    g_autoptr(GArray) ids = array_new(guint64);
    g_autoptr(GArray) values = array_new(gint64);
    g_autoptr(GPtrArray) locations = g_ptr_array_new();
    Wire wire = reading->whole;
    for (WireField sample; !reading->profile->source->failed && take_field(&wire, &sample);) {
        if (sample.number != PROFILE_SAMPLE)
            continue;
        if (!integers_in(sample.bytes, SAMPLE_LOCATION, ids) ||
            !integers_in(sample.bytes, SAMPLE_VALUE, values) ||
            values->len != reading->events->len) {
            fail(reading, sample.bytes.at, "a sample does not have one value of each type");
            return;
        }
        g_ptr_array_set_size(locations, 0);
        ARRAY_FOREACH (const guint64, id, ids)
            g_ptr_array_add(locations, g_hash_table_lookup(reading->locations, id));
        if (g_ptr_array_find(locations, NULL, NULL)) {
            fail(reading, sample.bytes.at, "a sample names an unknown location");
            return;
        }
        for (unsigned i = 0; i < values->len; i++)
            if (reading->events->pdata[i] && g_array_index(values, gint64, i))
                add_stack(reading, reading->events->pdata[i], locations,
                          (double)g_array_index(values, gint64, i));
    }
}

/* How many samples stand behind the costs: a type of that name says so, or else the period. */
static void count_samples(const Reading *reading) {
    GPtrArray *events = reading->profile->events;
    double period = (double)integer_in(reading->whole, PROFILE_PERIOD), counted = 0;
    const char *period_unit = NULL;
    Wire wire = reading->whole;
    for (WireField field; take_field(&wire, &field);)
        if (field.number == PROFILE_PERIOD_TYPE)
            period_unit = string_in(reading, field.bytes, TYPE_UNIT);
    for (unsigned i = events->len; i-- > 0;) {
        ProfileEvent *event = events->pdata[i];
        if (!text_equal(event->record.event, "samples"))
            continue;
        counted = cost_tree_sum(event->tree);
        if (i > 0)
            g_ptr_array_remove_index(events, i);
    }
    POINTERS_FOREACH (ProfileEvent, event, events) {
        if (counted > 0)
            event->record.samples = counted;
        else if (period > 1 && event->record.unit == period_unit)
            event->record.samples = ceil(cost_tree_sum(event->tree) / period);
    }
}

static void read_file(Source *source, Dataset *records) {
    g_autoptr(GString) bytes = source_read_bytes(source);
    if (!bytes)
        return;
    g_autoptr(StackProfile) profile = profile_new(source, "pprof");
    g_autoptr(GPtrArray) strings = g_ptr_array_new();
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_autoptr(GHashTable) mappings = entries_new();
    g_autoptr(GHashTable) locations = entries_new();
    g_autoptr(GHashTable) functions = entries_new();
    Wire whole = {(const guchar *)bytes->str, (const guchar *)bytes->str + bytes->len};
    Reading reading = {profile, whole, strings, mappings, locations, functions, events};
    index_fields(&reading);
    add_events(&reading);
    add_samples(&reading);
    count_samples(&reading);
    profile_finish(profile, records);
}

const Reader pprof_reader = {
    .name = "pprof",
    .description = "pprof's profiles of CPU time, memory or waiting",
    .command = "go test -bench . -cpuprofile app.pprof",
    .probe = probe,
    .read = read_file,
};
