/* A worker's side of the edge cases. Those with the same parameters come together and share one
 * state, so all but the first meet a kernel that has been used on another world. */
#include "worker/guarded_arrays.h"
#include "worker/shared_arrays.h"
#include "worker/state.h"

json_t *worker_try_edge_case(worker *w, const json_t *message) {
    if (json_is_true(json_object_get(message, "is_new_mode"))) {
        session_close(&w->session);
        g_ptr_array_set_size(w->jobs, 0);
        g_ptr_array_set_size(w->memory, 0);
    }
    const json_t *entry = json_object_get(message, "entry");
    host_job *h = shared_arrays_open(w->session.spec, entry, json_object_get(entry, "params"),
                                     g_mapped_file_get_contents(w->file), nullptr);
    g_ptr_array_add(w->jobs, h);
    if (!guarded_arrays_place(h, (array_layout)json_integer_at(message, "layout"), w->memory))
        return message_failure("crashed", "%s", h->error->message);
    if (session_admit(&w->session, h))
        return json_pack("{ss}", "status", "ok");
    const wb_status status = w->session.creator ? WB_OK : session_create(&w->session, h);
    double seconds;
    g_autoptr(json_t) failure =
        status == WB_OK ? worker_verify(w, h, &seconds) : kernel_failure(status);
    if (failure && !json_text_is(failure, "status", "skipped"))
        return g_steal_pointer(&failure);
    if (status != WB_OK)
        session_close(&w->session);
    return guarded_arrays_check(h) ? json_pack("{ss}", "status", "ok")
                                   : message_failure("wrong", "%s", h->error->message);
}
