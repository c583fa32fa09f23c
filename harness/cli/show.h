/* A case's results as a table for people. */
#ifndef TB_SHOW_H
#define TB_SHOW_H

#include "measure/result.h"

void tb_show_timed(const tb_result *result);
void tb_show_checked(const tb_result *result);

#endif
