#include "store/table_description.h"

#include "base/intern.h"
#include "base/text.h"
#include "table/table.h"

static const char *const type_names[] = {"text", "number", "integer", "flag", "samples", NULL};
static const char *const role_names[] = {"key", "measure", "note", NULL};

Value *column_describe(const Column *column) {
    Value *map = json_object_new_object();
    value_set_text(map, "id", column->id);
    value_set_text(map, "title", column->title);
    value_set_text(map, "type", type_names[column->type]);
    value_set_text(map, "role", role_names[column->role]);
    value_set_text(map, "unit", column->unit);
    value_set_text(map, "better", better_name(column->better));
    return map;
}

/* 0 for a name that is not among them. */
static int index_of(const char *name, const char *const *names) {
    for (int i = 0; names[i]; i++)
        if (text_equal(name, names[i]))
            return i;
    return 0;
}

static const char *text_or(const Value *map, const char *key, const char *fallback) {
    const char *text = value_get_text(map, key);
    return text ? text : fallback;
}

const Schema *schema_from_description(const char *name, const Value *stored) {
    const Value *header = value_get(stored, "columns");
    g_autoptr(GArray) columns = array_new(Column);
    for (size_t i = 0; i < value_length(header); i++) {
        const Value *described = value_at(header, i);
        const char *id = value_get_text(described, "id");
        if (!id)
            return NULL;
        if (text_equal(id, JOB_COLUMN))
            continue;
        array_push(columns, &(Column){
                                .id = id,
                                .type = index_of(value_get_text(described, "type"), type_names),
                                .role = index_of(value_get_text(described, "role"), role_names),
                                .title = text_or(described, "title", id),
                                .unit = value_get_text(described, "unit"),
                                .better = better_parse(value_get_text(described, "better")),
                            });
    }
    if (!columns->len)
        return NULL;
    /* The name becomes that of a file in data/. */
    bool is_plain =
        g_regex_match_simple("\\A[\\w-]{1,100}(/[\\w-]{1,100})?\\z", name, G_REGEX_RAW, 0);
    return schema_new(is_plain ? intern(name) : text_slug(name),
                      text_or(stored, "title", intern(name)), text_or(stored, "row", "a row"),
                      (const Column *)(void *)columns->data, columns->len);
}

bool schemas_have_same_columns(const Schema *a, const Schema *b) {
    size_t width = schema_width(a);
    if (width != schema_width(b))
        return false;
    for (size_t i = 0; i < width; i++)
        if (!text_equal(a->columns[i].id, b->columns[i].id) ||
            a->columns[i].type != b->columns[i].type ||
            !text_equal(a->columns[i].unit, b->columns[i].unit))
            return false;
    return true;
}
