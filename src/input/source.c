#include "input/source.h"
#include "input/members.h"

#include "base/aliases.h"
#include "base/intern.h"
#include "base/path.h"
#include "base/text.h"
#include "input/options.h"

#include <string.h>

enum { HEAD_SIZE = 1 << 16, HEAD_OVERLAP = 1 << 12, MOST_NAMED_ROWS = 20 };

static void locate_stray(Source *source) {
    const char *ahead = source_ahead(source);
    const char *stray = g_utf8_strchr(ahead, -1, decoder_stray(source->decoder));
    if (stray)
        source->stray_line = source->line + 1 + text_count_lines(ahead, stray - ahead);
}

/* Appends one chunk. A read error is reported only when a reader reaches it. */
static void decode_more(Source *source) {
    const char *data = NULL;
    size_t length = 0;
    source->ended = !bytes_next(source->bytes, &data, &length);
    if (source->ended)
        source->fault = bytes_fault(source->bytes);
    if (!decode_chunk(source->decoder, data, source->ended ? 0 : length, source->buffer)) {
        source->fault = "holds binary data (a NUL byte)";
        source->ended = true;
    }
    if (decoder_stray(source->decoder) && !source->stray_line)
        locate_stray(source);
}

static void fill_head(Source *source) {
    while (!source->ended && source->buffer->len < HEAD_SIZE)
        decode_more(source);
}

void source_rewind(Source *source) {
    bytes_free(source->bytes);
    source->bytes = location_open(source->location, source->settings);
    if (source->unhashed)
        bytes_skip_digest(source->bytes);
    decoder_free(source->decoder);
    source->decoder =
        decoder_new(source->plain_spaces, setting_text(source->settings, "inputs.encoding"));
    g_string_truncate(source->buffer, 0);
    source->position = 0;
    source->line = source->stray_line = 0;
    source->ended = source->line_is_open = source->head_moved = false;
    source->fault = NULL;
    fill_head(source);
}

static Source *source_new(const char *path, const char *location, const Settings *settings,
                          Diagnostics *diagnostics) {
    Source *source = g_new0(Source, 1);
    const char *real_path = alias_reveal(path), *slash = strrchr(real_path, '/');
    source->path = path;
    source->name = path_without_compression(slash ? slash + 1 : real_path);
    source->location = location;
    source->settings = settings;
    source->diagnostics = diagnostics;
    source->buffer = g_string_new(NULL);
    source->line_limit = (size_t)MIN(input_limit_bytes(settings, "inputs.max_line_mib"), 1e15);
    return source;
}

Source *source_open(const char *path, const char *location, const Settings *settings,
                    Diagnostics *diagnostics) {
    Source *source = source_new(path, location, settings, diagnostics);
    source_rewind(source);
    return source;
}

Source *source_open_unhashed(const char *path, const char *location, const Settings *settings,
                             Diagnostics *diagnostics) {
    Source *source = source_new(path, location, settings, diagnostics);
    source->unhashed = true;
    source_rewind(source);
    return source;
}

Source *source_open_artifact(const char *path, const char *location, const Settings *settings,
                             Diagnostics *diagnostics) {
    Source *source = source_new(path, location, settings, diagnostics);
    source->plain_spaces = true;
    source_rewind(source);
    return source;
}

Source *source_open_sample(const Source *source, Diagnostics *diagnostics) {
    Source *sample = source_new(source->path, source->location, source->settings, diagnostics);
    const char *head = source_head(source), *end = head + source->buffer->len;
    if (source->buffer->len > HEAD_SIZE) {
        const char *line_end = memrchr(head, '\n', HEAD_SIZE);
        end = line_end ? line_end + 1 : g_utf8_prev_char(head + HEAD_SIZE);
    }
    g_string_append_len(sample->buffer, head, end - head);
    sample->name = source->name;
    sample->ended = true;
    return sample;
}

Source *source_open_text(const Source *source, const char *text) {
    Source *part =
        source_new(source->path, source->location, source->settings, source->diagnostics);
    g_string_append(part->buffer, g_str_has_prefix(text, "\ufeff") ? text + 3 : text);
    part->ended = true;
    return part;
}

void source_close(Source *source) {
    g_clear_pointer(&source->bytes, bytes_free);
    g_clear_pointer(&source->decoder, decoder_free);
    g_clear_pointer(&source->folded_head, g_free);
    if (source->buffer)
        g_string_free(g_steal_pointer(&source->buffer), TRUE);
}

void source_free(Source *source) {
    if (!source)
        return;
    source_close(source);
    typed_table_free(source->table);
    g_free(source);
}

const char *source_head(const Source *source) {
    return source->buffer->str;
}

bool source_head_has(const Source *source, const char *text) {
    return strstr(source_head(source), text) != NULL;
}

bool source_has_extension(const Source *source, const char *extensions) {
    const char *dot = strrchr(source->name, '.');
    return dot && text_is_one_of_any_case(dot + 1, extensions);
}

char source_first_char(const Source *source) {
    const char *head = source_head(source);
    return head[strspn(head, " \t\n")];
}

bool source_head_is_all(const Source *source) {
    return source->ended && !source->head_moved && !source->fault;
}

bool source_slide_head(Source *source) {
    if (source->ended)
        return false;
    const char *kept = source->buffer->str + source->buffer->len - HEAD_OVERLAP;
    g_string_erase(source->buffer, 0, g_utf8_find_next_char(kept, NULL) - source->buffer->str);
    source->head_moved = true;
    fill_head(source);
    return true;
}

void source_start_at(Source *source, const char *start) {
    source->position = start - source_head(source);
    source->line += text_count_lines(source_head(source), source->position);
}

bool source_fill(Source *source) {
    g_string_erase(source->buffer, 0, (gssize)source->position);
    source->position = 0;
    size_t before = source->buffer->len;
    while (!source->ended && source->buffer->len == before)
        decode_more(source);
    if (source->buffer->len > before)
        return true;
    if (source->fault) {
        long line = 0;
        if (decoder_has_started(source->decoder))
            line = source->line + 1 + text_count_lines(source->buffer->str, source->buffer->len);
        bool at_limit = bytes_at_limit(source->bytes);
        source_error(source, line, at_limit ? "limit" : "unreadable", "%s", source->fault)->hint =
            at_limit ? LIMIT_HINT : "copy the file again from the job that wrote it";
        source->fault = NULL;
        g_string_truncate(source->buffer, 0); /* what precedes a fault is a fragment */
    }
    return false;
}

static void stop_at_limit(Source *source, const char *what, const char *key) {
    source_error(source, source->line + 1, "limit", "this %s is larger than %s allows", what, key)
        ->hint = LIMIT_HINT;
    source->ended = true;
    source->fault = NULL;
    source->position = source->buffer->len;
}

char *source_next_line(Source *source) {
    GString *buffer = source->buffer;
    size_t searched = 0;
    char *end;
    while (!(end = memchr(buffer->str + source->position + searched, '\n',
                          buffer->len - source->position - searched))) {
        searched = buffer->len - source->position;
        if (searched > source->line_limit || !source_fill(source))
            break;
    }
    char *line = buffer->str + source->position;
    size_t length = end ? (size_t)(end - line) : buffer->len - source->position;
    if (length > source->line_limit) {
        stop_at_limit(source, "line", "inputs.max_line_mib");
        return NULL;
    }
    if (!end && !length)
        return NULL;
    line[length] = '\0';
    source->position += length + (end != NULL);
    source->line_is_open = !end;
    source->line++;
    return line;
}

const char *source_read_all(Source *source) {
    double limit = input_limit_bytes(source->settings, "inputs.max_document_mib");
    while ((double)source->buffer->len <= limit && source_fill(source))
        continue;
    if ((double)source->buffer->len > limit)
        stop_at_limit(source, "document", "inputs.max_document_mib");
    return source->failed ? NULL : source->buffer->str + source->position;
}

GString *source_read_bytes(Source *source) {
    g_autoptr(Bytes) bytes = location_open(source->location, source->settings);
    g_autoptr(GString) all = g_string_new(NULL);
    double limit = input_limit_bytes(source->settings, "inputs.max_document_mib");
    bytes_skip_digest(bytes);
    const char *data;
    for (size_t length; (double)all->len <= limit && bytes_next(bytes, &data, &length);)
        g_string_append_len(all, data, (gssize)length);
    if (bytes_fault(bytes))
        source_error(source, 0, bytes_at_limit(bytes) ? "limit" : "unreadable", "%s",
                     bytes_fault(bytes));
    else if ((double)all->len > limit)
        source_error(source, 0, "limit", "the file is larger than inputs.max_document_mib allows")
            ->hint = LIMIT_HINT;
    return source->failed ? NULL : g_steal_pointer(&all);
}

Diagnostic *source_error(Source *source, long line, const char *code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    source->failed = true;
    return diag_error(source->diagnostics, code, (Place){source->path, line}, "%s", message);
}

void source_skip_row(Source *source, long line, const char *code, const char *format, ...) {
    source->partial = true;
    if (++source->skipped_rows > MOST_NAMED_ROWS)
        return;
    va_list args;
    va_start(args, format);
    g_autofree char *message = g_strdup_vprintf(format, args);
    va_end(args);
    diag_warn(source->diagnostics, code, (Place){source->path, line}, "%s; left out", message);
}

void source_skip_file(Source *source, const char *reason, const char *hint) {
    source->passed = reason;
    diag_warn(source->diagnostics, "unrecognised", (Place){source->path, 0}, "skipped: %s", reason)
        ->hint = hint;
}

static void report_encoding(Source *source) {
    const char *encoding = source->decoder ? decoder_encoding(source->decoder) : NULL;
    if (source->stray_line)
        diag_warn(source->diagnostics, "mixed-encodings", (Place){source->path, source->stray_line},
                  "this line is not %s: the file mixes encodings or is in another, so some names "
                  "and units may be garbled",
                  encoding)
            ->hint = "save the file as UTF-8, or name its encoding in inputs.encoding";
    else if (encoding && !g_str_has_prefix(encoding, "UTF-"))
        diag_note(source->diagnostics, "encoding", (Place){source->path, 0}, "read as %s", encoding)
            ->hint = "if its names are garbled, name its encoding in inputs.encoding";
}

void source_finish(Source *source) {
    if (!source->fault) /* else it is a binary format */
        report_encoding(source);
    if (source->skipped_rows > MOST_NAMED_ROWS)
        diag_warn(source->diagnostics, "more-bad-rows", (Place){source->path, 0},
                  "%u more rows could not be understood and are left out",
                  source->skipped_rows - MOST_NAMED_ROWS);
}
