#ifndef DATASETS_READERS_IMAGES_NPY_IMAGE_H
#define DATASETS_READERS_IMAGES_NPY_IMAGE_H

#include "readers/npy_array.h"
#include "world.h"

/* The array must be whole, and have two dimensions or one to four channels as its third. */
bool npy_read_image(const npy_array *a, const json_t *values, bundle *world, GError **error);

#endif
