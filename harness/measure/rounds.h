/* Timing the variants that passed their check: paired rounds, then the tail pass. */
#ifndef TB_ROUNDS_H
#define TB_ROUNDS_H

#include "measure/link.h"
#include "measure/result.h"

/* `links` are to this build and, if the result has twins, to the other. `seconds` is what remains
 * of the case's budget. A variant that fails now loses its samples. */
void tb_time_case(tb_link links[2], tb_result *result, double seconds);

#endif
