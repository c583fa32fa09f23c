/* Emptying the processor's caches, as the rest of a game's frame would. */
#ifndef TB_EVICT_H
#define TB_EVICT_H

/* Reads through twice the largest cache, which takes milliseconds. */
void tb_evict(void);

#endif
