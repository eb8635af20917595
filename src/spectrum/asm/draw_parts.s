; A pose of any number of parts.

        .module draw_parts
        .include "sprites.inc"

        .area KINEO_CODE

; In: HL = the first part, DE = the pivot's x, BC = its y, A = how many parts there are.
; Out: A = QUEUED, or NO_ROOM with none of them in the list; IYH = kineo_last_record as it was.
; Destroys AF, AF', BC, DE, HL, IX and IY. About 210 T-states a part, besides `kineo_draw_part`.
kineo_draw_parts::
        or a
        ret z
        with_iy
        ld l, a
        ld a, (kineo_last_record)
        with_iy
        ld h, a
1$:     push bc
        push de
        push hl
        push hl
        pop ix
        ld a, PART_CLEAR_SHIFTS(ix)
        or a
        jr nz, 5$
3$:     call kineo_draw_part
4$:     pop hl
        ld de, #PART_BYTES
        add hl, de
        pop de
        pop bc
        or a
        jr nz, 2$
        with_iy
        dec l
        jr nz, 1$
        ret

2$:     with_iy
        ld a, h
        ld (kineo_last_record), a
        ld a, #NO_ROOM
        ret

        ; A strip that the pose reaches only at other shifts would colour cells that it does not touch.
5$:     ld h, a
        ld a, (ix)                      ; x
        add a, e
        and #7
        inc a
6$:     rr h
        dec a                           ; ends as QUEUED, and keeps the carry
        jr nz, 6$
        jr c, 4$
        pop hl
        push hl
        jr 3$
