#include "pipeline/request.h"

static void setting_change_clear(gpointer change) {
    value_free(((SettingChange *)change)->value);
}

Request *request_new(void) {
    Request *request = g_new0(Request, 1);
    request->paths = g_ptr_array_new();
    request->setting_changes = array_new(SettingChange);
    g_array_set_clear_func(request->setting_changes, setting_change_clear);
    request->threads = 1;
    return request;
}

void request_free(Request *request) {
    if (!request)
        return;
    g_ptr_array_unref(request->paths);
    g_array_unref(request->setting_changes);
    g_free(request);
}
