/* The items of a .npy file, as cells. */
#pragma once

#include "reader.h"

void read_npy_case(reader *self);
