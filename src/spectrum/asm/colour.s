; Attributes: those that sprites take with them, and changes to the background, which may have any.
; The rest of the renderer reaches this only through kineo_colour_hook.

        .module colour
        .include "sprites.inc"

ATTRIBUTES      = SCREEN + BITMAP_BYTES

        .area KINEO_BSS

; A byte kept across `kineo_draw_part`. Not pushed, since the stack is at its deepest there.
held:   .ds 1

        .area KINEO_CODE

; As `kineo_draw_parts`, in the colour that is in kineo_colour, whose mask must not be 0.
; About 90 T-states more, and 400 a part.
kineo_draw_coloured::
        draw_parts_with draw_part
        ld hl, #kineo_seen
        set COLOURED_BIT, (hl)
        ld hl, #0
        ld (kineo_colour), hl
        jr hook

; Call it after marking kineo_zones. Destroys A and HL. 56 T-states.
kineo_note_background::
        ld a, #1
        ld (kineo_background_changed), a
hook:   ld hl, #colour_step
        ld (kineo_colour_hook), hl
        ret

; As `kineo_draw_part`, and marks the record COLOURED. About 400 T-states more.
draw_part:
        push hl
        push hl
        pop ix
        ld a, (ix)                      ; x
        add a, e
        and #7
        inc a
        ld h, PART_CLEAR_SHIFTS(ix)
1$:     rr h
        dec a                           ; keeps the carry
        jr nz, 1$
        pop hl
        jr c, draw_empty_part
        ld a, (kineo_last_record)
        ld (held), a
        call kineo_draw_part
        ld c, a
        ld a, (kineo_last_record)
        ld hl, #held
        cp (hl)
        ld l, a
        ld a, c
        ret z                           ; off the screen, or no room
        ld a, (kineo_page)
        ld h, a
        ld de, (kineo_colour)
        dec h
        inc l
        ld (hl), e
        inc l
        ld (hl), d
        inc h
        inc l
        inc l
        set COLOURED_BIT, (hl)
        ld a, c
        ret

; A strip that the pose reaches only at other shifts must colour no cell. It still takes a record:
; otherwise all that is drawn after it would change places in the list, and be painted again.
; As `kineo_draw_part`, whatever is in kineo_colour. 104 T-states more.
draw_empty_part:
        ld a, (kineo_colour + 1)
        ld (held), a
        xor a
        ld (kineo_colour + 1), a
        call kineo_draw_part
        ld hl, #held
        ld b, (hl)
        ld hl, #kineo_colour + 1
        ld (hl), b
        ret

; In: A = the step. Destroys everything, but STEP_PLAN keeps to the rules of changes.s.
; Each step takes about 500 T-states for a coloured part of nine cells.
colour_step:
        cp #STEP_PAINT
        jr z, paint
        jp c, plan
        cp #STEP_COPY
        jr z, copy

        ; STEP_CLEAN
        ld a, (kineo_shown_page)
        ld h, a
        ld a, (kineo_shown_last_record)
        ld iy, #clean_cells
        jr visit_painted

paint:  ld a, (kineo_page)
        ld h, a
        ld a, (kineo_last_record)
        ld iy, #paint_cells
; Calls IY for each record, from A on in page H, that is COLOURED and not SAME, with HL = its TOP.
visit_painted:
        add a, #FLAGS
1$:     ld l, a
        ld a, (hl)
        inc a
        ret z
        ld a, (hl)
        and #SAME | COLOURED
        cp #COLOURED
        jr nz, 2$
        push hl
        dec h
        dec l
        call 3$
        pop hl
2$:     ld a, l
        add a, #RECORD_BYTES
        jr 1$
3$:     jp (iy)

paint_cells:
        dec l
        ld d, (hl)
        dec l
        ld e, (hl)
        push de
        inc l
        inc l
        call find_cells
        ld a, h
        add a, #>(kineo_hidden_screen - SCREEN)
        ld h, a
        pop de
1$:     push bc
        push hl
        ld b, c
2$:     ld a, (hl)
        xor e
        and d
        xor (hl)
        ld (hl), a
        inc l
        djnz 2$
        pop hl
        ld c, #COLUMNS
        add hl, bc
        pop bc
        djnz 1$
        ret

copy:   ld hl, (kineo_first_colour_change)
1$:     ld a, (kineo_next_change)
        cp l
        ret z
        push hl
        call find_cells
        ld d, h
        ld a, #>(kineo_hidden_screen - SCREEN)
        call copy_attributes
        pop hl
        move_l RECORD_BYTES
        jr 1$

clean_cells:
        call find_cells
        ld a, h
        add a, #>(kineo_hidden_screen - SCREEN)
        ld d, a
        ld a, #>(kineo_background - SCREEN)
; In: as `find_cells` leaves them, D = the destination's high byte, A = the source's less H.
; A row takes 21 T-states a cell and 104 more.
copy_attributes:
        add a, h
        ld h, a
        ld e, l
1$:     push bc
        ld b, #0
        ld a, #COLUMNS
        sub c
        ldir
        ld c, a
        add hl, bc
        ex de, hl
        add hl, bc
        ex de, hl
        pop bc
        djnz 1$
        ret

; In: HL = a record's TOP. Out: HL = its first attribute on the screen, B = rows, C = columns.
; Destroys AF and DE. 180 T-states.
find_cells:
        load_box
        ld a, c
        and #0b11111000
        ld l, a
        ld h, #>(ATTRIBUTES / 4)
        ld a, e
        sub l
        split_row
        and #CROSSINGS
        inc a
        ld e, a
        add hl, hl
        add hl, hl
        ld a, l
        or b
        ld l, a
        ld a, d
        sub b
        inc a
        ld c, a
        ld b, e
        ret

; Adds the background's changed zones to kineo_changes, and then the attributes to be copied.
plan:   ld iy, #kineo_add_change
        call visit_zones
        ld hl, (kineo_next_change)
        ld (kineo_first_colour_change), hl
        call kineo_end_changes
        ld iy, #add_cells
        call visit_zones
        ld iy, #add_if_coloured
        jp kineo_visit_changed

add_if_coloured:
        and #COLOURED
        ret z
; In: a box. Its whole cells go in the list, since any part in one of them may have to colour it.
add_cells:
        ld a, c
        and #0b11111000
        ld c, a
        ld a, e
        or #0b00000111
        ld e, a
        sub c
        rra
        rra                             ; twice the rows of cells, less 1
        and #0b00111111
        ld l, a
        srl a
        add a, l
        add a, #9                       ; three units for each, and seven
        exx
        ld e, a
        add hl, de
        exx
        ld a, c
        exx
        bit 7, h
        call z, kineo_check_beam
        exx
        ld hl, (kineo_next_change)
        ld a, l
        add a, #RECORD_BYTES
        jp c, kineo_too_much
        ld (kineo_next_change), a
        store_box
        ret

; Calls IY with the box of each zone in which the background has changed.
visit_zones:
        ld a, (kineo_background_changed)
        or a
        ret z
        ld hl, #kineo_zones
        ld c, #0
1$:     ld a, (hl)
        or a
        call nz, 2$
        inc hl
        ld a, c
        add a, #8
        ld c, a
        cp #ROWS
        jr nz, 1$
        ret

2$:     ld b, #0
3$:     srl a
        push af
        call c, 4$
        ld a, b
        add a, #4
        ld b, a
        pop af
        jr nz, 3$
        ret

4$:     push bc
        push hl
        ld a, c
        or #7
        ld e, a
        ld a, b
        or #3
        ld d, a
        call 5$
        pop hl
        pop bc
        ret
5$:     jp (iy)
