#include "experiment/paths.h"

#include "base/aliases.h"
#include "base/date.h"
#include "base/intern.h"
#include "base/keyed.h"
#include "base/number.h"
#include "base/path.h"
#include "base/path_template.h"
#include "base/text.h"
#include "experiment/pieces.h"
#include "experiment/vocabulary.h"
#include "records/dimensions.h"

#include <string.h>

enum { MOST_FOLDER_LEVELS = 8 };

/* What pairs nothing: each is taken out of a name before the rest is split. */
static const struct {
    PathPartKind kind;
    const char *key, *expression;
} stamps[] = {
    {PATH_DATE, "date",
     "(?<![0-9])(20[0-9]{2})(?|[-_.]([01]?[0-9])[-_.]([0-3]?[0-9])|(0[1-9]|1[0-2])([0-3][0-9]))"
     "(?:(?|[-_T ]?([0-2][0-9])[-_:.]?([0-5][0-9])(?:[-_:.]?([0-5][0-9]))?|"
     "[-_T ]([0-9]{1,2})[-_:.]([0-9]{1,2})[-_:.]([0-9]{1,2}))Z?)?(?![0-9])"},
    {PATH_COMMIT, "commit",
     "(?<![[:alnum:]])(?=[0-9]*[a-f])(?=[a-f]*[0-9])[0-9a-f]{7,40}(?![[:alnum:]])"},
    {PATH_JOB, "job", "(?<![[:alnum:]=])[0-9]{6,}(?<!000)(?![[:alnum:]])"},
};

/* While a name is split, this character and the next stand for its stamp of one kind. */
#define STAMP_MARK '\x02'

typedef struct {
    PathParts *parts;
    GString *constant; /* of the template, since the last part */
    GRegex *expressions[G_N_ELEMENTS(stamps)];
} Guessing;

static const char *real_path(const PathParts *parts, unsigned row) {
    return alias_reveal(parts->paths->pdata[row]);
}

/* ---- Columns ---- */

static double date_in(GRegex *expression, const char *text) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(expression, text, 0, &match))
        return NAN;
    int fields[6];
    for (int i = 0; i < 6; i++) {
        g_autofree char *digits = g_match_info_fetch(match, i + 1);
        fields[i] = digits ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
    }
    g_autoptr(GDateTime) date =
        g_date_time_new_utc(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
    return date ? (double)g_date_time_to_unix(date) : NAN;
}

/* The alias of the file or folder whose real name has the text. */
static const char *alias_holding(const char *path, const char *text) {
    for (int i = 0; path_part(path, i); i++)
        if (strstr(alias_reveal(path_part(path, i)), text))
            return i ? path_part(path, i) : path_stem(path_part(path, 0));
    return path_stem(path_part(path, 0));
}

static bool has_key(const PathParts *parts, const char *key) {
    ARRAY_FOREACH (const PathPart, part, parts->parts)
        if (part->column->about.id == key)
            return true;
    return false;
}

static const char *unused_key(const PathParts *parts, const char *wanted) {
    const char *key = intern(wanted);
    for (unsigned copy = 2; has_key(parts, key); copy++)
        key = intern_printf("%s%u", wanted, copy);
    return key;
}

static TypedColumn *add_part(PathParts *parts, PathPartKind kind, const char *key,
                             const GPtrArray *values, const char *before) {
    Column about = {.id = unused_key(parts, key), .type = COLUMN_NUMBER, .role = ROLE_KEY};
    about.title = about.id;
    TypedColumn *column = typed_column_new(about, values->len);
    g_autoptr(GHashTable) aliases = g_hash_table_new(NULL, NULL);
    for (unsigned row = 0; row < values->len; row++) {
        const char *text = values->pdata[row], *path = parts->paths->pdata[row];
        if (!text || !*text)
            continue;
        double number = kind == PATH_COMMIT ? NAN : dimension_number(text);
        bool is_private = kind == PATH_COMMIT || (kind == PATH_TEXT && !has_value(number));
        if (is_private && path != real_path(parts, row) && !g_hash_table_contains(aliases, text))
            g_hash_table_insert(aliases, (gpointer)text, (gpointer)alias_holding(path, text));
        const char *alias = g_hash_table_lookup(aliases, text);
        typed_set_text(column, row, alias ? alias : text);
        typed_set_number(column, row, number);
        if (!has_value(number_parse(text)) || kind == PATH_COMMIT)
            column->about.type = COLUMN_TEXT;
    }
    array_push(parts->parts, &(PathPart){column, kind, before});
    return column;
}

static void add_dates(PathParts *parts, GRegex *expression, const GPtrArray *values,
                      const char *before) {
    TypedColumn *column = add_part(parts, PATH_DATE, "date", values, before);
    column->about.type = COLUMN_TEXT;
    for (unsigned row = 0; row < values->len; row++)
        if (values->pdata[row])
            typed_set_number(column, row, date_in(expression, values->pdata[row]));
}

/* ---- Guessing ---- */

static const char *take_constant(Guessing *guessing) {
    const char *text = intern(guessing->constant->str);
    g_string_truncate(guessing->constant, 0);
    return text;
}

/* Takes the stamps of one kind out of the names. Where every name has one, a mark stays in its
 * place. */
static GPtrArray *take_stamps(const Guessing *guessing, size_t kind, GPtrArray *names) {
    g_autoptr(GPtrArray) found = g_ptr_array_new();
    g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
    unsigned stamped = 0, hashes = 0;
    for (unsigned i = 0; i < names->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        const char *name = names->pdata[i], *stamp = NULL;
        if (g_regex_match(guessing->expressions[kind], name, 0, &match))
            stamp = intern_take(g_match_info_fetch(match, 0));
        if (stamps[kind].kind == PATH_JOB && is_power_of_two(number_parse(stamp)))
            return NULL; /* sizes */
        hashes += stamp && stamp == name;
        g_ptr_array_add(found, (gpointer)stamp);
    }
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        /* Among hashes, one may have only digits or only letters. */
        if (stamps[kind].kind == PATH_COMMIT && 2 * hashes > names->len &&
            !name[strspn(name, "0123456789abcdef")])
            found->pdata[i] = (gpointer)name;
        stamped += found->pdata[i] != NULL;
        g_hash_table_add(distinct, found->pdata[i]);
    }
    if (g_hash_table_size(distinct) < 2)
        return NULL;
    const char mark[] = {STAMP_MARK, (char)('A' + kind), '\0'};
    for (unsigned i = 0; i < names->len; i++) {
        if (!found->pdata[i])
            continue;
        GString *name = g_string_new(names->pdata[i]);
        g_string_replace(name, found->pdata[i], stamped == names->len ? mark : "", 1);
        while (stamped < names->len && name->len && strchr("-_.", name->str[name->len - 1]))
            g_string_truncate(name, name->len - 1);
        names->pdata[i] = (gpointer)intern(name->str + strspn(name->str, "-_"));
        g_string_free(name, TRUE);
    }
    return g_steal_pointer(&found);
}

static void add_stamps(Guessing *guessing, GPtrArray **found, size_t kind) {
    if (!found[kind])
        return;
    if (stamps[kind].kind == PATH_DATE)
        add_dates(guessing->parts, guessing->expressions[kind], found[kind],
                  take_constant(guessing));
    else
        add_part(guessing->parts, stamps[kind].kind, stamps[kind].key, found[kind],
                 take_constant(guessing));
    g_clear_pointer(&found[kind], g_ptr_array_unref);
}

static void add_constant(Guessing *guessing, GPtrArray **found, const char *text) {
    for (; *text; text++) {
        if (*text == STAMP_MARK && text[1] >= 'A' && text[1] < 'A' + (int)G_N_ELEMENTS(stamps))
            add_stamps(guessing, found, *++text - 'A');
        else
            g_string_append_c(guessing->constant, *text);
    }
}

static const char *without_marks(const char *text) {
    GString *plain = g_string_new(NULL);
    for (; *text; text++) {
        if (*text != STAMP_MARK || !text[1]) {
            g_string_append_c(plain, *text);
            continue;
        }
        text++;
        if (plain->len && strchr("-_.", plain->str[plain->len - 1]))
            g_string_truncate(plain, plain->len - 1);
    }
    const char *result = intern(plain->str + strspn(plain->str, "-_"));
    g_string_free(plain, TRUE);
    return result;
}

/* The last word of `before` if only a separator follows it, else the first word of `after`. */
static const char *key_beside(const char *before, const char *after) {
    static const char letters[] = G_CSET_A_2_Z G_CSET_a_2_z;
    size_t end = strlen(before), start;
    end -= end && !g_ascii_isalnum(before[end - 1]);
    for (start = end; start && g_ascii_isalpha(before[start - 1]);)
        start--;
    if (start < end && (!start || before[start - 1] != STAMP_MARK))
        return intern_n(before + start, end - start);
    size_t length = *after ? strspn(after + 1, letters) : 0;
    return length ? intern_n(after + 1, length) : NULL;
}

/* Whether each value is a number with the same key, and no version. They then become the numbers.
 */
static bool take_numbers(GPtrArray *values, KeyedNumber *key) {
    g_autoptr(GPtrArray) numbers = g_ptr_array_new();
    *key = (KeyedNumber){"", "", ""};
    for (unsigned i = 0; i < values->len; i++) {
        KeyedNumber own;
        if (!keyed_number_parse(values->pdata[i], &own) || (i && !keyed_numbers_agree(*key, own)))
            return false;
        if (!i || strlen(own.suffix) > strlen(key->suffix))
            *key = own;
        g_ptr_array_add(numbers, (gpointer)own.number);
    }
    if (key_names_version(key->prefix))
        return false;
    memcpy(values->pdata, numbers->pdata, values->len * sizeof(gpointer));
    return true;
}

static void add_piece(Guessing *guessing, Piece *piece, const char *after, const char *usual_key) {
    for (unsigned i = 0; i < piece->values->len; i++)
        piece->values->pdata[i] = (gpointer)without_marks(piece->values->pdata[i]);
    const char *beside = key_beside(piece->before, after);
    bool is_named = beside && g_str_has_suffix(piece->before, "=");
    KeyedNumber keyed;
    if (key_names_version(beside) && !is_named) {
        add_part(guessing->parts, PATH_TEXT, beside, piece->values, take_constant(guessing));
    } else if (!take_numbers(piece->values, &keyed)) {
        add_part(guessing->parts, PATH_TEXT, is_named ? beside : usual_key, piece->values,
                 take_constant(guessing));
    } else {
        const char *key = *keyed.prefix ? keyed.prefix : keyed.suffix;
        if (!*key && !beside && strchr(keyed.number, '.'))
            key = "version";
        g_string_append(guessing->constant, keyed.prefix);
        PathPartKind kind = *key || is_named ? PATH_NUMBER : PATH_COUNTER;
        if (!*key)
            key = beside;
        if (!key || (aliases_are_wanted() && !key_is_common_word(key)))
            key = NUMBER_PART_KEY;
        add_part(guessing->parts, kind, key, piece->values, take_constant(guessing));
        g_string_append_len(guessing->constant, keyed.suffix,
                            (gssize)strlen(keyed.suffix) - g_str_has_suffix(keyed.suffix, "s"));
        if (g_str_has_suffix(keyed.suffix, "s"))
            g_string_append_c(guessing->constant, '*');
    }
}

/* The names of the folders at one depth, or those of the files. */
static void add_level(Guessing *guessing, GPtrArray *names, const char *usual_key) {
    GPtrArray *found[G_N_ELEMENTS(stamps)];
    for (size_t kind = 0; kind < G_N_ELEMENTS(stamps); kind++)
        found[kind] = take_stamps(guessing, kind, names);
    g_auto(Pieces) split = pieces_of(names, false);
    ARRAY_FOREACH (Piece, piece, split.pieces) {
        add_constant(guessing, found, piece->before);
        bool is_last = piece + 1 == ARRAY_END(Piece, split.pieces);
        add_piece(guessing, piece, is_last ? split.after : piece[1].before, usual_key);
    }
    add_constant(guessing, found, split.after);
    for (size_t kind = 0; kind < G_N_ELEMENTS(stamps); kind++)
        add_stamps(guessing, found, kind);
}

/* In bytes, up to and with its last slash. */
static size_t common_folder_length(const PathParts *parts) {
    const char *first = real_path(parts, 0);
    size_t length = strlen(first);
    for (unsigned row = 1; row < parts->paths->len; row++) {
        const char *path = real_path(parts, row);
        size_t same = 0;
        while (same < length && path[same] == first[same])
            same++;
        length = same;
    }
    while (length && first[length - 1] != '/')
        length--;
    return length;
}

static void add_file_names(Guessing *guessing, const GPtrArray *files) {
    g_autoptr(GPtrArray) stems = g_ptr_array_new();
    g_autoptr(GPtrArray) extensions = g_ptr_array_new();
    bool extensions_vary = false;
    for (unsigned row = 0; row < files->len; row++) {
        const char *name = path_without_compression(intern(files->pdata[row]));
        const char *dot = strrchr(name, '.');
        if (!dot || !text_is_one_of_any_case(dot + 1, DATA_EXTENSIONS))
            dot = name + strlen(name);
        g_ptr_array_add(stems, (gpointer)intern_n(name, dot - name));
        g_ptr_array_add(extensions, (gpointer)intern(dot + (*dot != '\0')));
        extensions_vary |= extensions->pdata[row] != extensions->pdata[0];
    }
    add_level(guessing, stems, FILE_PART_KEY);
    if (extensions_vary || *(const char *)extensions->pdata[0])
        g_string_append_printf(guessing->constant, ".%s",
                               extensions_vary ? "" : (const char *)extensions->pdata[0]);
    if (extensions_vary)
        add_part(guessing->parts, PATH_FORMAT, "format", extensions, take_constant(guessing));
}

static void guess_parts(PathParts *parts) {
    g_autoptr(GString) constant = g_string_new(NULL);
    Guessing guessing = {parts, constant};
    for (size_t kind = 0; kind < G_N_ELEMENTS(stamps); kind++)
        guessing.expressions[kind] = g_regex_new(stamps[kind].expression, G_REGEX_RAW, 0, NULL);
    size_t common = common_folder_length(parts);
    g_autoptr(GPtrArray) rests = g_ptr_array_new();
    for (unsigned row = 0; row < parts->paths->len; row++)
        g_ptr_array_add(rests, (gpointer)(real_path(parts, row) + common));
    for (int level = 0; level < MOST_FOLDER_LEVELS; level++) {
        g_autoptr(GPtrArray) folders = g_ptr_array_new();
        bool has_folder = false;
        for (unsigned row = 0; row < rests->len; row++) {
            const char *rest = rests->pdata[row], *slash = strchr(rest, '/');
            g_ptr_array_add(folders, (gpointer)intern_n(rest, slash ? (size_t)(slash - rest) : 0));
            rests->pdata[row] = (gpointer)(slash ? slash + 1 : rest);
            has_folder |= slash != NULL;
        }
        if (!has_folder)
            break;
        add_level(&guessing, folders, "folder");
        g_string_append_c(constant, '/');
    }
    add_file_names(&guessing, rests);
    parts->after = take_constant(&guessing);
    for (size_t kind = 0; kind < G_N_ELEMENTS(stamps); kind++)
        g_regex_unref(guessing.expressions[kind]);
}

/* ---- Templates ---- */

/* What the group has in each path; NULL where the template does not match. */
static GPtrArray *values_by_template(const PathParts *parts, Pattern *pattern, const char *name) {
    GPtrArray *values = g_ptr_array_new();
    for (unsigned row = 0; row < parts->paths->len; row++) {
        bool matches = path_template_matches(pattern, real_path(parts, row));
        g_ptr_array_add(values,
                        (gpointer)(matches ? intern_take(pattern_group(pattern, name)) : NULL));
    }
    return values;
}

static PathPartKind kind_of_name(const char *name, const GPtrArray *values) {
    if (text_equal(name, "repeat"))
        return PATH_REPEAT;
    if (text_equal(name, "commit"))
        return PATH_COMMIT;
    for (unsigned i = 0; i < values->len; i++)
        if (values->pdata[i] && !has_value(dimension_number(values->pdata[i])))
            return PATH_TEXT;
    return PATH_NUMBER;
}

/* Each path takes the first template that matches it. */
static void take_given_parts(PathParts *parts, const char *const *templates) {
    g_autoptr(Keyed) by_name = keyed_new((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_autofree bool *is_taken = g_new0(bool, parts->paths->len);
    for (; templates && *templates; templates++) {
        const char *problem;
        g_autoptr(Pattern) pattern = path_template_new(*templates, &problem);
        for (unsigned row = 0; pattern && row < parts->paths->len; row++) {
            if (is_taken[row] || !path_template_matches(pattern, real_path(parts, row)))
                continue;
            is_taken[row] = parts->is_given = true;
            for (unsigned i = 0; i < pattern_names(pattern)->len; i++) {
                gpointer name = pattern_names(pattern)->pdata[i];
                GPtrArray *values = keyed_find(by_name, name);
                if (!values) {
                    g_ptr_array_add(names, name);
                    values = keyed_add(by_name, name, g_ptr_array_new());
                    g_ptr_array_set_size(values, (gint)parts->paths->len);
                }
                values->pdata[row] = (gpointer)intern_take(pattern_group(pattern, name));
            }
        }
    }
    g_autoptr(GRegex) dates = g_regex_new(stamps[0].expression, G_REGEX_RAW, 0, NULL);
    for (unsigned i = 0; i < names->len; i++) {
        const GPtrArray *values = by_name->items->pdata[i];
        if (text_equal(names->pdata[i], "date"))
            add_dates(parts, dates, values, "");
        else
            add_part(parts, kind_of_name(names->pdata[i], values), names->pdata[i], values, "");
    }
}

PathParts *path_parts_new(const GPtrArray *paths, const Settings *settings) {
    PathParts *parts = g_new(PathParts, 1);
    *parts = (PathParts){.paths = g_ptr_array_copy((GPtrArray *)paths, NULL, NULL),
                         .rows_by_path = g_hash_table_new(NULL, NULL),
                         .parts = array_new(PathPart)};
    for (unsigned row = 0; row < paths->len; row++)
        g_hash_table_insert(parts->rows_by_path, paths->pdata[row], GUINT_TO_POINTER(row + 1));
    take_given_parts(parts, setting_list(settings, "inputs.paths"));
    if (!parts->is_given && paths->len > 1)
        guess_parts(parts);
    return parts;
}

void path_parts_free(PathParts *parts) {
    if (!parts)
        return;
    ARRAY_FOREACH (PathPart, part, parts->parts)
        typed_column_unref(part->column);
    g_array_unref(parts->parts);
    g_hash_table_unref(parts->rows_by_path);
    g_ptr_array_unref(parts->paths);
    g_free(parts);
}

const char *path_parts_template(const PathParts *parts, const GPtrArray *names) {
    if (parts->is_given || !parts->parts->len || aliases_are_wanted())
        return NULL;
    g_autoptr(GString) template = g_string_new(NULL);
    for (unsigned i = 0; i < parts->parts->len; i++) {
        g_string_append(template, g_array_index(parts->parts, PathPart, i).before);
        if (names->pdata[i])
            g_string_append_printf(template, "{%s}", (const char *)names->pdata[i]);
        else if (!g_str_has_suffix(template->str, "*"))
            g_string_append_c(template, '*');
    }
    g_string_append(template, parts->after);
    const char *problem;
    g_autoptr(Pattern) pattern = path_template_new(template->str, &problem);
    if (!pattern || !pattern_names(pattern)->len)
        return NULL;
    for (unsigned i = 0; i < parts->parts->len; i++) {
        if (!names->pdata[i])
            continue;
        g_autoptr(GPtrArray) values = values_by_template(parts, pattern, names->pdata[i]);
        for (unsigned row = 0; row < values->len; row++)
            if (!text_equal(values->pdata[row],
                            typed_written(g_array_index(parts->parts, PathPart, i).column, row)))
                return NULL;
    }
    return intern(template->str);
}
