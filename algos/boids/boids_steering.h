/* One boid's force, in scalar code: first list the boids within
 * reach, then apply the three rules to the list. */
#ifndef TB_BOIDS_STEERING_H
#define TB_BOIDS_STEERING_H

#include "boids_cells.h"

#ifdef __cplusplus
extern "C" {
#endif

/* From a search of the whole flock. */
tb_boid_force tb_boids_force_of_all(tb_boids *flock, tb_boid_pose self);

/* From a search of the sorted cells in `block`. */
tb_boid_force tb_boids_force_of_block(tb_boids *flock,
                                      tb_boid_pose self,
                                      const tb_boids_block *block);

#ifdef __cplusplus
}
#endif

#endif
