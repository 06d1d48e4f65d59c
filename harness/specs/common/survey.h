/* Where a list of volumes lies and how large they are, for making queries and pictures. */
#ifndef HARNESS_SPECS_COMMON_SURVEY_H
#define HARNESS_SPECS_COMMON_SURVEY_H

#include "generators/generator.h"

typedef struct survey {
    wb_box box;
    GArray *middles; /* of those that are solid, as wb_point3 */
    double size;     /* the median of their longest sides */
    double width;    /* the median of their second longest sides */
    double rounding; /* the most that float32 moves a face */
} survey;

void survey_clear(survey *s);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(survey, survey_clear)

/* Fails, naming it, if a volume is not bounded. */
bool survey_make(wb_volumes volumes, survey *s, GError **error);

/* As local_origin_for their box. It is quick if the first few are near the origin. */
wb_point3 survey_local_origin(wb_volumes volumes);

wb_point3 survey_any_point(const survey *s, random_stream *stream);
wb_point3 survey_any_middle(const survey *s, random_stream *stream);

#endif
