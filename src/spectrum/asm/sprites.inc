; What the renderer's modules share. docs/reference/spectrum-drawing.md describes the whole.
;
; There are three screens, laid out alike, so that an address in one differs from that in another
; only in its high byte: the one that is shown, the background, and a hidden one in fast RAM. The
; hidden one equals the background, except from `kineo_seal` to `kineo_end_blank`.

SCREEN          = 0x4000
SCREEN_BYTES    = 6912
BITMAP_BYTES    = 6144
ROWS            = 192
COLUMNS         = 32
CELL_ROWS       = 24

; What the drawing routines return.
QUEUED          = 0
NO_ROOM         = 1

; A part, at an even address: x and y from the pivot, rows - 1, a bit for each shift at which it is
; empty, and an image's address for each of the 8. An image: columns - 1, then a mask and an ink byte
; for each column of each row.
PART_BYTES      = 22
PART_CLEAR_SHIFTS = 5

; A record is a rectangle of the screen. It has the same seven bytes of two pages. The first page
; says where it is:
SKIPPED         = 0                     ; if CLIPPED: how many columns are off the screen
COLOUR          = 1                     ; if COLOURED: attribute bits,
COLOUR_MASK     = 2                     ; and which of them count
TOP             = 3
LEFT            = 4                     ; a column
BOTTOM          = 5                     ; these two are inside it
RIGHT           = 6
; The page after says the same as the kernels want it:
PIXELS          = 0                     ; two bytes: the address of the first mask that shows
SCREEN_HIGH     = 2
SCREEN_LOW      = 3
FLAGS           = 4
FIRST_ENTRY     = 5                     ; in a kernel's page of entries, for the first row of cells
LAST_ENTRY      = 6                     ; and for the last
RECORD_BYTES    = 7

; A frame's records fill their pages downwards from here, so going up is going from back to front.
LIST_END        = 32 * RECORD_BYTES
; The changes fill theirs upwards from here, which leaves the end of the page room for an END_MARK.
FIRST_CHANGE    = 1

; In FLAGS.
CROSSINGS       = 0x0F                  ; from one row of cells into the next
DIRECT          = 0x10                  ; painted on the screen itself: see direct.s
CLIPPED         = 0x20                  ; at the left or the right
COLOURED        = 0x40
SAME            = 0x80                  ; as on the screen, so there is nothing to do
END_MARK        = 0xFF                  ; after the last record
DIRECT_BIT      = 4
CLIPPED_BIT     = 5
COLOURED_BIT    = 6
SAME_BIT        = 7

; A kernel is unrolled for the eight rows of a cell, twice: once as a loop, and once for the last
; row of cells. Its page of entries has a jump at 32 * row + 4 * (columns - 1), which is for starting
; at that row, and another this much further on, for ending at it.
ENDING          = 16

; The beam is timed in units of 64 T-states. The picture's lines are 224 or 228 apart, but the ULA
; holds up writes to the screen meanwhile, so each is taken to give time for only 128.
UNITS_A_LINE    = 2

; What the routine at kineo_colour_hook is asked to do.
STEP_PLAN       = 0
STEP_PAINT      = 1
STEP_COPY       = 2
STEP_CLEAN      = 3

; Runs a step of the routine at kineo_colour_hook. Destroys what that does, or AF.
; 34 T-states if there is none. No code of kineo's is in the first page.
        .macro call_colour step
        ld a, (kineo_colour_hook + 1)
        or a
        ld a, #step
        call nz, kineo_call_colour_hook
        .endm

; The assembler has no names for the halves of IX and IY. These make the next instruction's H and L
; mean them.
        .macro with_ix
        .db 0xDD
        .endm

        .macro with_iy
        .db 0xFD
        .endm

; Adds a constant to L. Destroys AF. 15 T-states.
        .macro move_l by
        ld a, l
        add a, #by
        ld l, a
        .endm

ROW_OF_CELLS    = 0x1F

; Turns a row's number in A into 32 * its row in the cell + its row of cells. 12 T-states.
        .macro split_row
        rrca
        rrca
        rrca
        .endm

; In: HL = a record's TOP. Out: C, B, E and D = its top, left, bottom and right; HL = its RIGHT.
; 40 T-states.
        .macro load_box
        ld c, (hl)
        inc l
        ld b, (hl)
        inc l
        ld e, (hl)
        inc l
        ld d, (hl)
        .endm

; The reverse. 40 T-states.
        .macro store_box
        ld (hl), c
        inc l
        ld (hl), b
        inc l
        ld (hl), e
        inc l
        ld (hl), d
        .endm

; Follows `store_box`, and fills in the second page from SCREEN_HIGH on, with no flags set.
; The box has at most four columns. Destroys AF, BC, DE and HL. 210 T-states, or 35 more in one cell.
        .macro store_plan ?crosses
        inc h
        ld a, d
        sub b
        add a, a
        add a, a
        ld d, a
        ld a, e
        split_row
        ld e, a
        and #0xE0
        add a, #ENDING
        or d
        ld (hl), a                      ; LAST_ENTRY
        dec l
        ld a, c
        split_row
        ld c, a
        and #0xE0
        or d
        ld (hl), a                      ; FIRST_ENTRY
        ld a, e
        sub c
        and #CROSSINGS
        jp nz, crosses
        ld a, e                         ; the first row of cells is the last
        sub c
        add a, #ENDING
        or d
        ld (hl), a
        xor a
crosses:
        dec l
        ld (hl), a                      ; FLAGS
        dec l
        ld e, b
        ld b, #>kineo_row_addresses
        ld a, (bc)
        or e
        ld (hl), a                      ; SCREEN_LOW
        dec l
        inc b
        ld a, (bc)
        ld (hl), a                      ; SCREEN_HIGH
        .endm

; Masks the next byte of an image, at SP, into (HL). Out: DE = the word below SP. 32 T-states.
        .macro paint_byte
        pop de
        ld a, (hl)
        and e
        or d
        ld (hl), a
        .endm

; Copies a row of whole cells from HL to DE, which end at its bottom left. Rows of pixels go right
; and left in turn, so that neither has to be put back. Destroys AF, and counts BC down.
        .macro copy_cells columns
row = 0
        .rept 8
        .rept columns - 1
        .ifeq row & 1
        ldi
        .else
        ldd
        .endif
        .endm
        ld a, (hl)
        ld (de), a
        .ifne row - 7
        inc h
        inc d
        .endif
row = row + 1
        .endm
        .endm

; Does as `kineo_draw_parts`, with `routine` in place of `kineo_draw_part`. Uses 1$ to 3$.
        .macro draw_parts_with routine
        or a
        jr z, 3$
        with_iy
        ld l, a
        ld a, (kineo_last_record)
        with_iy
        ld h, a
1$:     push bc
        push de
        push hl
        call routine
        pop hl
        ld de, #PART_BYTES
        add hl, de
        pop de
        pop bc
        or a
        jr nz, 2$
        with_iy
        dec l
        jr nz, 1$
        jr 3$
2$:     with_iy
        ld a, h
        ld (kineo_last_record), a
        ld a, #NO_ROOM
3$:
        .endm
