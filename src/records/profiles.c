#include "records/profiles.h"

static const Column record_columns[] = {
    KEY_TEXT(ProfileRecord, source, "File"),
    NOTE_TEXT(ProfileRecord, file_name, "File name"),
    NOTE_TEXT(ProfileRecord, process, "Process"),
    NOTE_TEXT(ProfileRecord, command, "Command"),
    NOTE_TEXT(ProfileRecord, tool, "Tool"),
    KEY_TEXT(ProfileRecord, event, "Event"),
    NOTE_TEXT(ProfileRecord, unit, "Unit"),
    COUNT(ProfileRecord, samples, "Samples"),
    NOTE_FLAG(ProfileRecord, minor, "Minor"),
    NOTE_FLAG(ProfileRecord, apportioned, "Apportioned"),
    COUNT(ProfileRecord, node_count, "Nodes"),
    COUNT(ProfileRecord, fact_count, "Facts"),
    {0},
};
const Schema profile_records_schema = {"profile_records", "Profiles", "an event of a profile",
                                       sizeof(ProfileRecord), record_columns};

static const Column node_columns[] = {
    KEY_INTEGER(CallNode, parent, "Parent"),
    KEY_TEXT(CallNode, function, "Function"),
    MEASURE(CallNode, self, "Self"),
    COUNT(CallNode, calls, "Calls"),
    {0},
};
const Schema call_nodes_schema = {"call_nodes", "Call stacks", "a function at the end of a stack",
                                  sizeof(CallNode), node_columns};

static const Column fact_columns[] = {
    KEY_TEXT(FunctionFact, function, "Function"),
    MEASURE(FunctionFact, total, "Total"),
    NOTE_TEXT(FunctionFact, line, "Line"),
    MEASURE(FunctionFact, line_self, "Self cost of the line"),
    {0},
};
const Schema function_facts_schema = {"function_facts", "Functions", "a function of a profile",
                                      sizeof(FunctionFact), fact_columns};
