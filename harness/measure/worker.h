/* The process in which variants run, so that none of them can take the program down. */
#ifndef TB_WORKER_H
#define TB_WORKER_H

/* Answers the requests of protocol.h until the other end closes. Returns an exit status. */
int tb_worker_serve(void);

#endif
