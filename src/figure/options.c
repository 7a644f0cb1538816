#include "figure/options.h"

static const Option figure[] = {
    {"NAME", OPTION_TREE,
     "A figure or table with this id; 'benchfolio plot --help' and figures.md give the keys",
     .example = "{data: times.csv, mark: bar, x: workload, y: time_ms, by: system}"},
    {0},
};

static const Option number[] = {
    {"NAME", OPTION_TREE,
     "A number to quote, as \\bfNAME in LaTeX and {{NAME}} in notes and captions",
     .example = "{data: times.csv, where: {system: Ours}, column: time_ms, take: median}"},
    {0},
};

static const Option dataset[] = {
    {"NAME", OPTION_TREE,
     "A table that figures and numbers can name as their data; shaping.md gives the steps",
     .example = "{data: times.csv, steps: [{filter: threads <= 16}]}"},
    {0},
};

const OptionSection dataset_options = {"datasets", dataset, .is_open = true};
const OptionSection figure_options = {"figures", figure, .is_open = true};
const OptionSection number_options = {"numbers", number, .is_open = true};
