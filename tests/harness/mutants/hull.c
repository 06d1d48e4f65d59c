#include "mutants.h"

#include <worldbench/hull_kernel.h>

typedef enum fault {
    NONE,
    LOSES_THE_LAST_INPUT,
    STOPS_AT_256_INPUTS,
    WORKS_IN_FLOAT32,
    HAS_NO_TOLERANCE,
    HAS_A_COARSE_TOLERANCE,
    GIVES_UP_ON_A_TETRAHEDRON,
    LEAVES_TRIANGLES,
    WINDS_CLOCKWISE,
    NUMBERS_SOURCES_BY_FACE,
    MOVES_A_CORNER,
} fault;

/* Cuts the first three corners off the last face, if that is a quadrilateral. */
static void split_last_face(wb_mesh *mesh) {
    wb_face *last = &mesh->faces[mesh->face_count - 1];
    if (last->count != 4)
        return;
    uint32_t *loop = mesh->loops + last->first;
    loop[4] = loop[0];
    loop[5] = loop[2];
    last->count = 3;
    wb_mesh_set_face(mesh, mesh->face_count++, last->first + 3, 3, last->source);
}

static void spoil_mesh(fault f, const wb_hull_job *job, wb_mesh *mesh) {
    for (wb_point3 *c = mesh->corners; c < mesh->corners + mesh->corner_count; c++)
        if (f == WORKS_IN_FLOAT32 && job->planes)
            c->x = (float)c->x;
    for (uint32_t i = 0; i < mesh->face_count; i++) {
        uint32_t *loop = mesh->loops + mesh->faces[i].first;
        for (uint32_t a = 0, b = mesh->faces[i].count - 1; f == WINDS_CLOCKWISE && a < b;
             a++, b--) {
            const uint32_t corner = loop[a];
            loop[a] = loop[b];
            loop[b] = corner;
        }
        if (f == NUMBERS_SOURCES_BY_FACE && job->planes)
            mesh->faces[i].source = i;
    }
    if (f == LEAVES_TRIANGLES && job->points)
        split_last_face(mesh);
    if (f == MOVES_A_CORNER)
        mesh->corners[0].x += 1e-9;
}

static bool run_with(fault f, const wb_hull_job *given, wb_mesh *mesh) {
    wb_hull_job job = *given;
    job.count -= f == LOSES_THE_LAST_INPUT && job.count > 4 && job.count % 2;
    if (f == STOPS_AT_256_INPUTS && job.count > 256)
        job.count = 256;
    if (f == HAS_NO_TOLERANCE || f == HAS_A_COARSE_TOLERANCE)
        job.tolerance = f == HAS_NO_TOLERANCE ? 0 : 1e-3;
    const wb_hull_functions *plain = functions_of("hull", "quickhull");
    if (!(job.points ? plain->of_points : plain->of_planes)(&job, mesh))
        return false;
    spoil_mesh(f, &job, mesh);
    return f != GIVES_UP_ON_A_TETRAHEDRON || mesh->face_count > 4;
}

#define KERNEL(name, fault)                                                                        \
    static bool run_##fault(const wb_hull_job *job, wb_mesh *mesh) {                               \
        return run_with(fault, job, mesh);                                                         \
    }                                                                                              \
    static const wb_kernel fault##_kernel = {                                                      \
        "hull", name, #fault, .functions = &(const wb_hull_functions){run_##fault, run_##fault}}

KERNEL("faithful", NONE);
KERNEL("mutant-odd-count", LOSES_THE_LAST_INPUT);
KERNEL("mutant-256", STOPS_AT_256_INPUTS);
KERNEL("mutant-float32", WORKS_IN_FLOAT32);
KERNEL("mutant-no-tolerance", HAS_NO_TOLERANCE);
KERNEL("mutant-coarse", HAS_A_COARSE_TOLERANCE);
KERNEL("mutant-tetrahedron", GIVES_UP_ON_A_TETRAHEDRON);
KERNEL("mutant-unmerged", LEAVES_TRIANGLES);
KERNEL("mutant-clockwise", WINDS_CLOCKWISE);
KERNEL("mutant-sources", NUMBERS_SOURCES_BY_FACE);
KERNEL("mutant-moved", MOVES_A_CORNER);

MUTANTS(&NONE_kernel, &LOSES_THE_LAST_INPUT_kernel, &STOPS_AT_256_INPUTS_kernel,
        &WORKS_IN_FLOAT32_kernel, &HAS_NO_TOLERANCE_kernel, &HAS_A_COARSE_TOLERANCE_kernel,
        &GIVES_UP_ON_A_TETRAHEDRON_kernel, &LEAVES_TRIANGLES_kernel, &WINDS_CLOCKWISE_kernel,
        &NUMBERS_SOURCES_BY_FACE_kernel, &MOVES_A_CORNER_kernel);
