/* The document tree that every writer walks: sections of nodes, with no markup. */
#pragma once

#include "doc/chart.h"
#include "doc/grid.h"
#include "doc/rich.h"
#include "records/findings.h"
#include "records/run_info.h"

typedef enum {
    NODE_HEADING,   /* text: a heading within its section */
    NODE_LEAD,      /* text: the one statement that opens a report */
    NODE_PARAGRAPH, /* text */
    NODE_CALLOUT,   /* text, tone: something to know before trusting the numbers near it */
    NODE_LIST,      /* items, numbered */
    NODE_TILES,     /* tiles */
    NODE_FIGURE,    /* chart, with text as its caption */
    NODE_TABLE,     /* grid, with text as its caption */
    NODE_VERBATIM,  /* verbatim: lines shown as they are */
} NodeKind;

/* A headline number. */
typedef struct {
    const char *label;
    double value;
    const char *unit;
    const char *detail; /* or NULL */
    const char *anchor; /* of its section */
} Tile;

/* Where a node appears. */
enum {
    IN_PAGE = 1,
    IN_PDF = 2,
    IN_TERMINAL = 4,
    IN_SUMMARY = 8,
    IN_PAPER_FILES = 16, /* figures/ and tables/, which also have all that the page or PDF shows */
};

typedef struct {
    NodeKind kind;
    unsigned outputs; /* IN_PAGE | IN_PDF | IN_TERMINAL unless changed */
    Rich *text;
    Tone tone;
    GPtrArray *items; /* Rich */
    bool numbered;
    int items_before; /* of a numbered list that does not start at 1 */
    GArray *tiles;    /* Tile */
    const char *verbatim;
    Chart *chart;
    bool wide;                  /* a figure takes the full width; others pair up with a neighbour */
    const char *width, *height; /* for a paper, if the user chose them */
    const char *latex_caption;  /* LaTeX source to use in place of `text`; or NULL */
    Grid *grid;
    const Schema *data; /* the table behind a figure or a grid, whose CSV is linked; or NULL */
    const char *id; /* of a figure, table or heading: stable, plain and unique in the document */
    int number;     /* of a figure, or of a table with a caption */
    const ResultKey *result; /* of a figure that shows one result's trend; or NULL */
    GPtrArray *charted;      /* ResultKey: the results that a figure names and draws; or NULL */
    bool is_uncut;           /* of a table to which a shortened one leads */
    const char *tree;        /* the series of a flame graph or a table of causes; or NULL */
    bool is_complete;        /* of a table that has all its rows, in another shape than `data` */
    Span whole;              /* of a shortened table: a link to all of its rows, if it has text */
    Finding *finding;        /* that a paragraph states, owned; or NULL */
    const char *file_id; /* in figures/, tables/ and settings: the user's own id, or else `id` */
} Node;

typedef struct {
    const char *anchor; /* ASCII, unique in the document */
    const char *title;
    GPtrArray *nodes; /* Node */
    GArray *tiles;    /* Tile: the section's headline numbers, shown in the summary */
    GArray *macros;   /* Tile: numbers that only numbers.tex gives */
    unsigned outputs;
    const char *kind;     /* its name in settings: the anchor, without any job */
    bool is_closing;      /* about the report, not about what was measured */
    bool shows_all_rows;  /* see section_limit */
    bool has_only_tables; /* nothing else of it is shown, so costly figures may be left out */
} Section;

typedef struct {
    RunInfo run;
    const char *status;         /* such as "148 files read, 1 warning" */
    const char *const *formats; /* those being written, so that links lead only to what exists */
    GPtrArray *sections;        /* Section; the first is the summary, shown under the title */
    const char *const *figure_formats; /* those of figures/, or NULL */
    const char *verdict;               /* of a report, in a word; see report_verdict */
    Rich *subtitle;                    /* in place of the run's date, commit and labels; or NULL */
    const char *site;       /* the way from a report to the site that it is written into; or NULL */
    bool site_has_results;  /* this run's results are among those that have a page there */
    GPtrArray *table_pages; /* Document: further pages, each with one long table */
    const char *file;       /* of such a page, relative to the report */
    bool is_single_file;    /* no other file lies beside the page, or beside its PDF */
    bool shows_all_rows, has_only_tables; /* passed on to its sections */
} Document;

Document *document_new(const RunInfo *run);
void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

Section *document_add_section(Document *document, const char *anchor, const char *title);

/* Drops figures without data and tables and sections with nothing in them, then numbers the
 * figures and tables and makes their ids unique. Call it once, before writing. */
void document_finish(Document *document);

bool document_writes(const Document *document, const char *format);

/* Turns each link to an anchor that does not exist into plain text. */
void document_drop_dead_links(Document *document);

/* Whether a section, figure or table has this anchor or id. */
bool document_has_anchor(const Document *document, const char *anchor);

/* The nodes of one kind for the page, the PDF or a paper, in order. */
GPtrArray *document_nodes(const Document *document, NodeKind kind);

/* Moves the nodes from `first` on to just after the section's opening paragraph. */
void section_move_after_finding(Section *section, unsigned first);

/* The id of the first figure on the page from the node at `first` on; or NULL. */
const char *section_next_figure(const Section *section, unsigned first);

/* If the node at `first` is a paragraph that is no finding yet, its first sentence becomes one,
 * with the next figure as its chart. */
void section_mark_finding(const Section *section, unsigned first, const char *analysis, int weight);

/* Nodes take over the Rich that they are given. */
Node *section_add(Section *section, NodeKind kind, Rich *text);
void section_heading(Section *section, const char *title);
Rich *section_paragraph(Section *section, Rich *text);
Node *section_callout(Section *section, Tone tone, Rich *text);
Node *section_list(Section *section, bool numbered);
void list_add(Node *list, Rich *item);
Node *section_verbatim(Section *section, const char *lines);

/* These return a node whose `chart` or `grid` is ready to be filled. `name` need be unique only in
 * its section. A table's caption may be NULL. */
Node *section_figure(Section *section, const char *name, const Schema *data, Rich *caption);
Node *section_table(Section *section, const char *name, const Schema *data, Rich *caption);

/* How many rows a chart or table shows: `most`, except in the document from which report.figures
 * chooses rows, and from which the whole tables come. */
size_t section_limit(const Section *section, size_t most);

/* Adds " The first 20 of 31 rows." if `count` exceeds `most`; `noun` may be NULL. Returns
 * `caption`. */
Rich *caption_say_if_cut(Rich *caption, size_t count, size_t most, const char *noun);

/* Keeps as many of the first rows as section_limit allows, and says so in the caption likewise. */
Rich *section_cut(const Section *section, Rows *rows, size_t most, const char *noun, Rich *caption);

/* Shows the nodes from `first` on in no outputs but these. */
void section_restrict(const Section *section, unsigned first, unsigned outputs);

/* A table of the first `most` rows (see grid_fill), whose caption says so if there are more. */
Node *section_table_of(Section *section, const char *name, const Rows *rows, const char *ids,
                       size_t most, Rich *caption);

/* Offers a headline number; a missing one is ignored. The summary shows each section's first few.
 */
void section_tile(Section *section, const char *label, double value, const char *unit,
                  const char *detail);

/* The same number as a LaTeX macro alone. */
void section_macro(Section *section, const char *label, double value, const char *unit,
                   const char *detail);

/* A figure's text alternative: its caption, its axes and the range of each series. */
const char *figure_description(const Node *figure);

/* "data/NAME.csv", when the node has a table behind it and CSV is being written; else NULL. */
const char *node_data_link(const Document *document, const Node *node);

/* Of the row for "data/NAME.csv" in the list of data files. */
const char *data_file_anchor(const char *file);

/* The figure that stands beside the section's nth node, which is the next node; or NULL. */
const Node *figure_partner(const Section *section, unsigned index);
