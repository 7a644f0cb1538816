#include "output/variables.h"

#include "base/date.h"
#include "config.h"

Value *template_variables(const Document *document) {
    const RunInfo *run = &document->run;
    Value *variables = json_object_new_object();
    value_set_text(variables, "version", BENCHFOLIO_VERSION);
    value_set_text(variables, "title", run->title);
    value_set_text(variables, "author", run->author);
    value_set_text(variables, "notice", run->notice);
    value_set_text(variables, "kind", run->kind);
    value_set_text(variables, "date", date_long_text(run->date));
    value_set_text(variables, "commit", run->commit ? commit_short(run->commit) : NULL);
    value_set_text(variables, "commit_url", run_commit_link(run, run->commit));
    value_set_text(variables, "run_id", run->run_id);
    value_set_text(variables, "status", document->status);
    Value *labels = value_add_list(variables, "labels");
    for (size_t i = 0; i < run->label_count; i++) {
        Value *label = value_append_map(labels);
        value_set_text(label, "key", run->labels[i].key);
        value_set_text(label, "value", run->labels[i].value);
    }
    return variables;
}
