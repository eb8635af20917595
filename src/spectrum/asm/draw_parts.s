; A pose of any number of parts.

        .module draw_parts
        .include "sprites.inc"

        .area KINEO_CODE

; In: HL = the first part, DE = the pivot's x, BC = its y, A = how many parts there are.
; Out: A = QUEUED, or NO_ROOM with none of them in the list.
; Destroys AF, AF', BC, DE, HL, IX and IY. About 150 T-states a part, besides `kineo_draw_part`.
kineo_draw_parts::
        draw_parts_with kineo_draw_part
        ret
