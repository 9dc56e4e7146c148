/* Timed calls. They go round a rotation of grids, so that neither the branch predictor nor the
 * kernel can learn one, and every answer is checked. */
#pragma once

#include "worker/loader.h"

void receive_rotation(const request *asked);

/* A null kernel stands for the read floor. */
reply run_batch(const request *asked, const loaded_kernel *kernel);
