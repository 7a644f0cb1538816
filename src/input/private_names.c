#include "input/private_names.h"

#include "base/aliases.h"
#include "base/text.h"
#include "input/csv_header.h"
#include "table/header.h"

#include <string.h>

/* A column that holds a commit only if its value looks like one: `hash` may also be crc32. */
#define MAYBE_COMMIT "hash"

static const struct {
    const char *kind, *words;
} kinds[] = {
    {"host",
     "host|hostname|fqdn|node|nodename|nodelist|machine|machinename|computer|computername|"
     "server|servername|client|peer|runner|worker|agent|pod|cluster|testbed|rack|domain|ssh"},
    {"address", "ip|ipv4|ipv6|ipaddr|address|addr|mac|serial|uuid"},
    {"user", "user|username|userid|login|logname|whoami|account|author|committer|owner|submitter|"
             "tester|person|student|email|mail|by|team|org|organization|organisation|institution"},
    {"commit", "commit|commitid|changeset|git|gitsha|githash|gitrev|gitcommit"},
    {"branch", "branch|repo|repository"},
    {MAYBE_COMMIT, "hash|sha|sha1|rev|revision|ref|version|build|tag|describe"},
};

/* Words after the one that decides, as in "host name" and "commit message". */
#define CLOSING_WORDS "name|names|id|ids|list|short|long|full|message|msg|subject|a|b"

#define NEUTRAL_VALUES                                                                             \
    "cpu|gpu|npu|arm|arm64|aarch64|x86|x86_64|amd64|ci|host|device|client|server|local|localhost|" \
    "remote|base|baseline|ours|old|new|main|master|all|total|mean|average|yes|no|true|false"

enum { SHORTEST_HASH = 7, QUOTED_LENGTH = 40 };

static const char *kind_of_word(const char *word) {
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (text_is_one_of(word, kinds[i].words))
            return kinds[i].kind;
    return NULL;
}

/* Also for a plural, and with a number as in host2. */
static const char *kind_of_any_form(char *word) {
    size_t length = strlen(word);
    while (!kind_of_word(word) && length && strchr("s" G_CSET_DIGITS, word[length - 1]))
        word[--length] = '\0';
    return kind_of_word(word);
}

const char *private_kind_of(const char *header) {
    Header parsed = header_parse(header);
    g_auto(GStrv) words = g_strsplit(parsed.words, " ", -1);
    unsigned count = g_strv_length(words);
    while (count > 1 &&
           (text_is_one_of(words[count - 1], CLOSING_WORDS) || text_is_digits(words[count - 1])))
        count--;
    if (!count || parsed.unit.kind == UNIT_TIME)
        return NULL;
    const char *kind = kind_of_any_form(words[count - 1]);
    bool is_hash = text_equal(kind, MAYBE_COMMIT);
    return is_hash && header_has_word(parsed.words, "git|commit") ? "commit" : kind;
}

/* As in 4f1c9ab and v1.2-3-g4f1c9ab. */
static bool holds_hash(const char *value) {
    for (const char *at = value; *at; at++)
        if (strspn(at, "0123456789abcdefABCDEF") >= SHORTEST_HASH)
            return true;
    return false;
}

/* Such as 4, 1.5, 10k, 2x8 and "4 nodes". */
static bool is_count(const char *value) {
    const char *rest = value + strspn(value, G_CSET_DIGITS ".,x");
    return g_ascii_isdigit(*value) && strchr(value, '.') == strrchr(value, '.') &&
           text_is_one_of_any_case(rest + (*rest == ' '), "|k|m|node|nodes|hosts|users|clients");
}

void private_names_add(const char *kind, const char *value) {
    if (!kind || !value || !*value || csv_spells_missing(value) ||
        text_is_one_of_any_case(value, NEUTRAL_VALUES))
        return;
    bool is_commit = text_is_one_of(kind, "commit|" MAYBE_COMMIT) && holds_hash(value);
    if (!is_commit && (text_equal(kind, MAYBE_COMMIT) || is_count(value)))
        return;
    aliases_add_private(value, is_commit ? "commit" : kind);
    aliases_add_private(text_shorten(value, QUOTED_LENGTH), is_commit ? "commit" : kind);
}

void private_names_add_cells(const Cells *cells) {
    for (unsigned i = 0; aliases_are_wanted() && i < cells->columns->len; i++) {
        const CellColumn *column = cells->columns->pdata[i];
        const char *kind = column->from_path ? NULL : private_kind_of(column->header);
        for (unsigned code = 1; kind && code < column->texts->len; code++)
            private_names_add(kind, column->texts->pdata[code]);
    }
}
