/* The calls that only loop over blocks, shots or slots, written once
 * for the variants that work on one block at a time. Such a variant
 * includes this file after it has defined:
 *
 *   formation   a struct with `def` and `blocks`, each with a `motion`
 *   nearest     the slot that a shot would kill, or TB_FORMATION_MISS
 *   set_status  changes one slot, unless it is dead
 *   fill        puts everybody in one block at home
 *   status_of   reads one slot
 *
 * They are compiled into the variant, so those functions inline. */

static void shoot(void *opaque, const tb_formation_shot *shots,
                  size_t count, int32_t *killed)
{
    for (size_t i = 0; i < count; i++) {
        killed[i] = nearest(opaque, shots[i]);
        if (killed[i] != TB_FORMATION_MISS)
            set_status(opaque, shots[i].block, (uint32_t)killed[i],
                       TB_FORMATION_DEAD);
    }
}

static void change(void *opaque, const tb_formation_change *changes,
                   size_t count)
{
    for (size_t i = 0; i < count; i++)
        set_status(opaque, changes[i].place.block,
                   changes[i].place.slot, changes[i].status);
}

static void refill(void *opaque, const uint32_t *blocks, size_t count)
{
    formation *self = opaque;
    for (size_t i = 0; i < count; i++) {
        tb_formation_motion *motion = &self->blocks[blocks[i]].motion;
        motion->x = motion->y = 0;
        fill(self, blocks[i]);
    }
}

static void locate(const void *opaque, const tb_formation_place *places,
                   size_t count, tb_formation_point *points)
{
    const formation *self = opaque;
    for (size_t i = 0; i < count; i++)
        points[i] = tb_formation_position(
            &self->def, &self->blocks[places[i].block].motion,
            places[i].slot);
}

static void save(const void *opaque, const tb_formation_state *into)
{
    const formation *self = opaque;
    uint32_t slots = tb_formation_slots(&self->def);
    uint8_t *status = into->slots;
    for (uint32_t i = 0; i < self->def.count; i++) {
        into->motions[i] = self->blocks[i].motion;
        for (uint32_t slot = 0; slot < slots; slot++)
            *status++ = status_of(self, i, slot);
    }
}

static void restore(void *opaque, const tb_formation_state *from)
{
    formation *self = opaque;
    uint32_t slots = tb_formation_slots(&self->def);
    const uint8_t *status = from->slots;
    for (uint32_t i = 0; i < self->def.count; i++) {
        self->blocks[i].motion = from->motions[i];
        fill(self, i);
        for (uint32_t slot = 0; slot < slots; slot++)
            set_status(self, i, slot, *status++);
    }
}

/* Makes every block as `create` promises it. */
static void start(formation *self)
{
    const tb_formation_motion heading_right = {0, 0, 1, 0};
    for (uint32_t i = 0; i < self->def.count; i++) {
        self->blocks[i].motion = heading_right;
        fill(self, i);
    }
}
