/* What `bench` does: it checks kernels or programs, and times the right ones side by side. Both
 * calls add to the results and the notes. */
#pragma once

#include "request.h"
#include "results.h"

exit_status race_kernels(const timing_request *asked, results *run, string_list *notes);
exit_status race_programs(const timing_request *asked, results *run, string_list *notes);
