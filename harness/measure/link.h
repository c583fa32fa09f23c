/* The program's end of a worker: starting it, asking it, and noticing when it dies or hangs. */
#ifndef TB_LINK_H
#define TB_LINK_H

#include <sys/types.h>

#include "measure/protocol.h"

/* Called about ten times a second while a worker is busy, and after each reply. */
typedef void tb_waiting(void);

/* Fill in the first group. A worker is started when one is needed, and again after it has died. */
typedef struct tb_link {
    const tb_experiment *experiment;
    tb_case spec;
    int input; /* a tb_source's `copy`, if the case has input */
    tb_waiting *waiting;

    size_t ticks; /* of an episode, once connected */
    double items_per_tick;

    pid_t process; /* 0 when there is none */
    int socket;
} tb_link;

/* Starts a worker, if there is none, and has it record the tape. */
bool tb_link_connect(tb_link *link, tb_error *error);

/* Releases the request and returns the reply. If there is none, returns NULL and marks `failure`
 * crashed or, after `patience` seconds without a heartbeat, timeout. */
json_t *tb_link_ask(tb_link *link, json_t *request, double patience, tb_checked *failure);

void tb_link_close(tb_link *link);

#endif
